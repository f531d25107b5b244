package dev.bowsprit.plugins.merge.trial;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Resource;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.WorkflowRun;
import dev.bowsprit.support.report.Pools;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Removes what trials leave on GitHub. It is a task of its own, so that trouble with it delays no merge. */
public final class TrialCleanUp {
    /** The branch of a run that has ended, and the commit that was pushed to it. */
    public record Leftover(String branch, Optional<String> commit) {}

    /** When this process last looked for orphans in each repository. */
    public record Searches(Map<RepoName, Instant> times) {}

    public static final Task<Leftover> TASK =
            Task.of("trial-clean-up", Leftover.class, TrialCleanUp::remove).evenIfOff();
    public static final Resource<Searches> SEARCHES =
            Resource.of(environment -> new Searches(new ConcurrentHashMap<>()));
    private static final Duration SEARCH_PERIOD = Duration.ofHours(1);

    private TrialCleanUp() {}

    public static Effect start(Context context, Leftover leftover) {
        return Effects.start(TASK, context.repository().name().key() + ":" + leftover.branch(), leftover);
    }

    /**
     * After a start and then hourly, finds the branches that Bowsprit has made and has no record of, as after a restore
     * from a backup. A run is stored before its branch is made, so the branches are read first.
     */
    public static List<Effect> ofOrphans(TaskContext context) {
        var repository = context.repository();
        var times = context.use(SEARCHES).times();
        if (context.now()
                .isBefore(times.getOrDefault(repository.name(), Instant.EPOCH).plus(SEARCH_PERIOD))) {
            return List.of();
        }
        var branches = new TreeMap<>(repository.branchesUnder(Pools.TRIAL_BRANCHES));
        Chain.runsUnderWay(context.repositoryMemory()).forEach(run -> branches.remove(run.branch()));
        var effects = branches.entrySet().stream()
                .filter(branch -> !draftsFrom(context, branch.getKey()).isEmpty()
                        || repository
                                .commit(branch.getValue())
                                .authorEmail()
                                .equalsIgnoreCase(repository.commitAddress(context.bot())))
                .map(branch -> start(context, new Leftover(branch.getKey(), Optional.empty())))
                .toList();
        new TreeResults(context.repositoryMemory()).prune(context.now());
        times.put(repository.name(), context.now());
        return effects;
    }

    /** Bowsprit's open pull requests from a branch. */
    static List<PullRequestSummary> draftsFrom(Context context, String branch) {
        return context.repository().pullRequestsFrom(context.repository().name(), branch).stream()
                .filter(pr -> pr.isOpen() && context.isBot(pr.author()))
                .toList();
    }

    private static List<Effect> remove(TaskContext context, Leftover leftover) {
        var repository = context.repository();
        var tip = repository.branchTip(leftover.branch());
        Stream.concat(leftover.commit().stream(), tip.stream())
                .distinct()
                .forEach(commit -> unlessRefused(
                        context,
                        () -> repository.workflowRuns(commit).stream()
                                .filter(run -> run.state() == WorkflowRun.State.RUNNING
                                        && run.headBranch().equals(leftover.branch()))
                                .forEach(run -> context.actions().cancelWorkflowRun(run.id()))));
        draftsFrom(context, leftover.branch())
                .forEach(draft -> unlessRefused(context, () -> context.actions().closePullRequest(draft.number())));
        if (tip.isPresent() || leftover.commit().isPresent()) {
            unlessRefused(context, () -> context.actions().deleteBranch(leftover.branch()));
        }
        return List.of();
    }

    /** One step that GitHub refuses, as it does a cancellation without the permission, must not keep the others undone. */
    private static void unlessRefused(TaskContext context, Runnable step) {
        try {
            step.run();
        } catch (Refused e) {
            context.note("a trial was not cleaned up in full: " + e.getMessage());
        }
    }
}
