package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Environment;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Resource;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.support.prow.BranchProtection;
import dev.bowsprit.support.prow.MergeMethods;
import dev.bowsprit.support.prow.MissingLabels;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that is configured for the pools of one repository. */
public final class PoolConfig {
    /** What to make of GitHub's report that branch protection blocks a pull request. */
    public enum Blocks {
        IGNORE,
        PERMIT,
        BLOCK
    }

    private static final int MAX_BATCH = 50;
    private static final String FLAG = "--merge-pool";
    private static final Resource<Boolean> WANTED = Resource.of(PoolConfig::isWanted);

    private final Context context;
    private final RepoName repo;
    private final TideConfig tide;

    private PoolConfig(Context context) {
        this.context = context;
        this.repo = context.repository().name();
        this.tide = context.setting(TideConfig.SETTING);
    }

    public static PoolConfig of(Context context) {
        return new PoolConfig(context);
    }

    /** Declares the settings, turns the plugin on where a query applies, and has it sweep once a sync period. */
    public static PluginSpec declare(PluginSpec plugin, Function<TaskContext, List<Effect>> sweep) {
        return plugin.flag(
                        FLAG, "true|false", "With false, the tide section is left to a Tide that runs beside Bowsprit.")
                .idleUnless(FLAG)
                .resource(WANTED)
                .setting(TideConfig.SETTING)
                .setting(MergeMethods.SETTING)
                .setting(BranchProtection.SETTING)
                .needsWhere(
                        new Feature<>(
                                TideExtensions.SETTING, keys -> keys.testOn().isPresent()),
                        AppAccess.WRITE_ACTIONS)
                .enabledBy(TideQueries.SETTING, TideQueries::scopes)
                .shares(MissingLabels.class, TideQueries.SETTING, queries -> queries::missingLabels)
                .sweep("sync", TideConfig.SETTING, TideConfig::sweepPeriod, sweep);
    }

    /** Whether the repository has pools. One that a query excludes from its organization has none. */
    public static boolean isOn(Context context) {
        return context.use(WANTED) && !of(context).queries().isEmpty();
    }

    /** The same for a timer. */
    public static boolean isOn(Environment environment, RepoName repo) {
        return environment.use(WANTED)
                && !environment.setting(TideQueries.SETTING).covering(repo).isEmpty();
    }

    /** A handler that does nothing in a repository without pools. */
    public static <C extends Context, T> BiFunction<C, T, List<Effect>> ifOn(BiFunction<C, T, List<Effect>> body) {
        return (context, input) -> isOn(context) ? body.apply(context, input) : List.of();
    }

    private static boolean isWanted(Environment environment) {
        return switch (environment.flag(FLAG).orElse("true").toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException(FLAG + " is true or false");
        };
    }

    /** In the order of the file. */
    public List<TideQuery> queries() {
        return context.setting(TideQueries.SETTING).covering(repo);
    }

    public TideExtensions extensions() {
        return context.setting(TideExtensions.SETTING);
    }

    public ContextPolicy contexts(String branch) {
        return ContextPolicy.merged(tide.contextOptions().policiesFor(repo, branch));
    }

    public record Requirements(List<String> contexts, boolean manualJobs) {}

    /** What {@code branch-protection} adds, where the context policy asks for that. */
    public Requirements protection(String branch) {
        return context.setting(BranchProtection.SETTING)
                .listedPolicyFor(repo, branch)
                .filter(policy -> contexts(branch).fromBranchProtection().orElse(false))
                .map(policy -> new Requirements(
                        policy.protect().orElse(false) ? policy.contexts() : List.of(),
                        policy.requireManuallyTriggeredJobs().orElse(false)))
                .orElseGet(() -> new Requirements(List.of(), false));
    }

    /** The methods that labels ask for; without any, the configured one, or one that GitHub allows. */
    public Set<Merge.Method> methodsOf(PullRequestSummary pr) {
        var methods = context.setting(MergeMethods.SETTING);
        var asked = Stream.of(Merge.Method.values())
                .filter(method -> methods.labelFor(method).filter(pr::has).isPresent())
                .collect(Collectors.toSet());
        return asked.isEmpty() ? Set.of(methods.methodFor(context.repository(), pr.baseBranch())) : asked;
    }

    public Merge mergeOf(PullRequest pr) {
        var templates = tide.mergeCommitTemplate().asMap();
        var template = Optional.ofNullable(
                templates.getOrDefault(repo.key(), templates.get(repo.owner().toLowerCase(Locale.ROOT))));
        return new Merge(
                pr.head(),
                methodsOf(pr).iterator().next(),
                template.flatMap(CommitTemplate::title).flatMap(text -> text.render(pr)),
                template.flatMap(CommitTemplate::body).flatMap(text -> text.render(pr)));
    }

    /** The first {@code priority} entry that fits, from 0. Lower goes first. */
    public int rankOf(ItemSummary pr) {
        return (int) tide.priority().stream()
                .takeWhile(entry -> !entry.labels().stream().allMatch(choice -> choice.isMetBy(pr)))
                .count();
    }

    /** How many pull requests a batch may have. */
    public int batchLimit() {
        int limit = tide.batchSizeLimit().narrowest(repo).orElse(0);
        return limit == 0 ? MAX_BATCH : Math.max(1, Math.min(limit, MAX_BATCH));
    }

    /** Whether the tree that would land is tested in trials. */
    public boolean hasTrials() {
        return extensions().testOn().isPresent();
    }

    /** How many pull requests a trial may add. */
    public int trialBatchLimit() {
        return Math.min(extensions().testBatch().orElse(8), batchLimit());
    }

    public Optional<Label> blockerLabel() {
        return tide.blockerLabel();
    }

    /** Of the freezes that hold on the branch now, the one that ends last. */
    public Optional<Freeze.Period> freezeOn(String branch) {
        return extensions().freezes().stream()
                .filter(freeze -> freeze.covers(branch))
                .flatMap(freeze -> freeze.presentOrNext(context.now()).stream())
                .filter(period -> !period.start().isAfter(context.now()))
                .max(Comparator.comparing(Freeze.Period::end));
    }

    /** When each freeze next starts or ends. The list changes whenever one does. */
    public List<Instant> freezeChanges() {
        return extensions().freezes().stream()
                .flatMap(freeze -> freeze.presentOrNext(context.now()).stream())
                .map(period -> period.start().isAfter(context.now()) ? period.start() : period.end())
                .toList();
    }

    /** Whether the pull request may merge despite blocker issues and freezes. */
    public boolean isExempt(ItemSummary pr) {
        return extensions().blockerExemptLabel().filter(pr::has).isPresent();
    }

    public Blocks blocks() {
        return tide.githubMergeBlocksPolicy().narrowest(repo).orElse(Blocks.PERMIT);
    }

    public boolean showsAllQueries() {
        return tide.displayAllTideQueriesInStatus();
    }

    public Optional<URI> linkOf(PullRequestSummary pr) {
        return tide.links().of(pr, context.environment());
    }

    /** Changes with whatever can change a status in this repository, and not with the settings of others. */
    public String version() {
        return List.of(
                        queries().stream().map(TideQuery::terms).toList(),
                        extensions().terms(),
                        tide.contextOptions().allThatConcerns(repo),
                        context.setting(BranchProtection.SETTING).allThatConcerns(repo),
                        Stream.of(Merge.Method.values())
                                .map(context.setting(MergeMethods.SETTING)::labelFor)
                                .toList(),
                        blockerLabel(),
                        tide.priority(),
                        blocks(),
                        showsAllQueries())
                .toString();
    }
}
