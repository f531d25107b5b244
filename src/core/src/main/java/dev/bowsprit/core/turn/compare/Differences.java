package dev.bowsprit.core.turn.compare;

import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.api.shadow.Compared.Kind;
import dev.bowsprit.api.shadow.Compared.Section;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.Field;
import dev.bowsprit.api.spi.FieldChange;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.core.commands.CommandParser;
import dev.bowsprit.core.shadow.Decision;
import dev.bowsprit.core.shadow.OwnVersion;
import dev.bowsprit.core.shadow.Result;
import dev.bowsprit.core.turn.decide.PluginRunner;
import dev.bowsprit.core.turn.decide.TurnPlugins;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects where Bowsprit's version of one item differs from Prow's, with the plugin and the reason for each. */
final class Differences {
    private static final String NOT_ASKED = "no command or rule called for it";
    private static final int MAX_NAME = 300;
    private static final Duration REACTION = Duration.ofMinutes(1);

    private final OwnVersion version;
    private final Item ours;
    private final Item theirs;
    private final TurnPlugins plugins;
    private final Responsibilities responsible;
    private final Memory memory;
    private final Set<String> involved = new TreeSet<>();
    private final List<Result.Difference> found = new ArrayList<>();

    Differences(OwnVersion version, TurnPlugins plugins, List<PluginSpec> installed, Memory memory) {
        this.version = version;
        this.ours = version.item();
        this.theirs = version.real();
        this.plugins = plugins;
        this.responsible = new Responsibilities(plugins.runners(), installed);
        this.memory = memory;
        version.decisions().forEach(decision -> involved.add(decision.plugin()));
    }

    void compareFields() {
        for (var label : differing(ours.labels(), theirs.labels())) {
            var field = Field.label(label);
            var owners = deciderOf(field).orElseGet(() -> responsible.of(label));
            if (!owners.isEmpty()) {
                compare(Kind.LABEL, label.toString(), field, ours.has(label), owners);
            }
        }
        for (var login : differing(ours.assignees(), theirs.assignees())) {
            var field = Field.involving(Change.Role.ASSIGNEE, login);
            var owners = deciderOf(field).orElseGet(() -> responsible.ofCommands("assign", "unassign"));
            compare(Kind.ASSIGNEE, login.toString(), field, ours.assignees().contains(login), owners);
        }
        if (ours.state() != theirs.state()) {
            var owners = deciderOf(Field.STATE).orElseGet(() -> responsible.ofCommands("close", "reopen"));
            compare(Kind.STATE, "", Field.STATE, ours.isOpen(), owners);
        }
        compareReviewers();
    }

    void compareMerge(OwnVersion.Verdict verdict) {
        add(
                verdict.plugin(),
                new Compared(
                        Kind.MERGE, Optional.empty(), verdict.allowed(), true, verdict.reason(), Optional.empty()));
    }

    /** Takes what a plugin has compared itself. The name is empty if none that is on does such a thing. */
    void add(String plugin, Compared compared) {
        var owners = runnersNamed(plugin);
        owners.forEach(owner -> involved.add(owner.name()));
        // A pull request that only Bowsprit would have open is a difference of state, and no more.
        boolean isMoot = compared.kind() == Kind.MERGE && theirs.state() == Item.State.CLOSED;
        if (compared.ours() != compared.theirs() && !isMoot) {
            var asked = Optional.of(Instant.MAX).filter(any -> compared.theirs() && compared.kind() == Kind.BACKPORT);
            list(explained(compared, owners, asked), owners);
        }
    }

    Result result() {
        return new Result(List.copyOf(involved), found);
    }

    private void compare(Kind kind, String name, Field field, boolean isOurs, List<PluginRunner> owners) {
        var decision = version.decisionOn(field);
        var reply = owners.stream()
                .flatMap(owner -> memory.get(ShadowTurn.REPLY + owner.name(), String.class).stream())
                .findFirst()
                .map(text -> "its last reply was: " + text);
        var reason = decision.map(
                        made -> made.reason() + reply.map(text -> "; " + text).orElse(""))
                .or(() -> reply)
                .orElse(NOT_ASKED);
        var compared = new Compared(
                kind, Optional.of(name).filter(any -> !any.isEmpty()), isOurs, !isOurs, reason, Optional.empty());
        var changed = version.changesTo(field).stream()
                .reduce((earlier, later) -> later)
                .filter(version::isProws)
                .map(FieldChange::time);
        boolean holdsEverywhere = decision.filter(made -> made.reversesACommand() || followsANewBase(made, owners))
                        .isPresent()
                || (kind == Kind.LABEL && isOurs && isRestoredBlocker(Label.of(name)));
        list(
                explained(holdsEverywhere ? compared.asExplainedIn(Section.EVERYWHERE) : compared, owners, changed),
                owners);
    }

    /** @param prowActed when Prow did what Bowsprit has not, if it did */
    private Compared explained(Compared compared, List<PluginRunner> owners, Optional<Instant> prowActed) {
        return prowActed
                .flatMap(time -> ignoredCommandOf(owners, time))
                .map(reason -> new Compared(
                        compared.kind(),
                        compared.name(),
                        compared.ours(),
                        compared.theirs(),
                        reason,
                        Optional.of(Section.EVERYWHERE)))
                .or(() -> compared.explainedIn()
                        .or(() -> sectionOf(compared, owners))
                        .map(compared::asExplainedIn))
                .orElse(compared);
    }

    private void list(Compared compared, List<PluginRunner> owners) {
        var plugin = owners.stream().map(PluginRunner::name).findFirst();
        plugin.ifPresent(involved::add);
        boolean isCount = compared.kind() == Kind.REVIEWERS;
        found.add(new Result.Difference(
                ours.number(),
                compared.kind(),
                compared.name().map(name -> Markdown.shortened(name, MAX_NAME)),
                isCount ? String.valueOf(version.ourReviewers()) : text(compared.kind(), compared.ours()),
                isCount ? String.valueOf(version.theirReviewers().size()) : text(compared.kind(), compared.theirs()),
                plugin,
                compared.reason(),
                compared.explainedIn()));
    }

    private void compareReviewers() {
        int ourCount = version.ourReviewers();
        int theirCount = version.theirReviewers().size();
        if (ourCount != theirCount && version.areReviewersComparable()) {
            var decisions = version.decisions().stream()
                    .filter(decision -> decision.field().kind().equals(Change.Role.REVIEWER.name()))
                    .toList();
            var owners = Stream.concat(
                            decisions.stream().flatMap(decision -> runnersNamed(decision.plugin()).stream()),
                            responsible.ofCommands("auto-cc", "cc").stream())
                    .distinct()
                    .toList();
            var reason = decisions.stream().map(Decision::reason).distinct().collect(Collectors.joining("; "));
            var compared = new Compared(
                    Kind.REVIEWERS,
                    Optional.empty(),
                    ourCount > theirCount,
                    ourCount < theirCount,
                    reason.isEmpty() ? NOT_ASKED : reason,
                    Optional.empty());
            list(explained(compared, owners, Optional.of(Instant.MAX).filter(any -> compared.theirs())), owners);
        }
    }

    /** Finds a command in a code block, in the last post with any of a plugin's commands up to that time. */
    private Optional<String> ignoredCommandOf(List<PluginRunner> owners, Instant before) {
        return owners.stream()
                .flatMap(owner -> Stream.concat(Stream.of(ours.description()), ours.posts().stream())
                        .filter(post -> !post.time().isAfter(before))
                        .filter(post -> Responsibilities.answersAny(owner, linesAsProwReadsThem(post)))
                        .reduce((earlier, later) -> later)
                        .filter(post -> !Responsibilities.answersAny(owner, CommandParser.parse(post.body())))
                        .stream())
                .findFirst()
                .map(post -> "the command in " + post.url() + " is in a code block");
    }

    /** Whether Bowsprit changed its mind on a label when the base changed, and neither Prow nor a command has had a say since. */
    private boolean followsANewBase(Decision decision, List<PluginRunner> owners) {
        return ours instanceof PullRequest pull
                && decision.field().kind().equals("label")
                && pull.lastRetargeted()
                        .filter(time -> !decision.time().isBefore(time)
                                && decision.time().isBefore(time.plus(REACTION)))
                        .filter(time -> version.changesTo(decision.field()).stream()
                                .noneMatch(change -> change.time().isAfter(time)))
                        .filter(time -> ours.posts().stream()
                                .filter(post -> !post.time().isBefore(time))
                                .noneMatch(post -> owners.stream()
                                        .anyMatch(owner ->
                                                Responsibilities.answersAny(owner, CommandParser.parse(post.body())))))
                        .isPresent();
    }

    private static List<CommandLine> linesAsProwReadsThem(Post post) {
        return post.body()
                .lines()
                .filter(line -> line.startsWith("/"))
                .flatMap(line -> CommandParser.parse(line).stream())
                .toList();
    }

    private boolean isRestoredBlocker(Label label) {
        return plugins.isBlocking(label)
                && version.changesTo(Field.label(label)).stream()
                        .reduce((earlier, later) -> later)
                        .filter(change -> change.isRemoval() && !version.isProws(change))
                        .isPresent()
                && !responsible.confirming(label).isEmpty();
    }

    private static Optional<Section> sectionOf(Compared compared, List<PluginRunner> owners) {
        return owners.stream()
                .flatMap(owner -> owner.spec().declared(Declaration.KnownDifference.class).stream()
                        .filter(known -> known.test().test(owner.turn(), compared)))
                .map(Declaration.KnownDifference::section)
                .findFirst();
    }

    private Optional<List<PluginRunner>> deciderOf(Field field) {
        return version.decisionOn(field).map(decision -> runnersNamed(decision.plugin()));
    }

    private List<PluginRunner> runnersNamed(String plugin) {
        return plugins.runners().stream()
                .filter(runner -> runner.name().equals(plugin))
                .toList();
    }

    private static <T extends Comparable<T>> Set<T> differing(Set<T> one, Set<T> other) {
        return Stream.concat(one.stream(), other.stream())
                .filter(member -> one.contains(member) != other.contains(member))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String text(Kind kind, boolean value) {
        if (kind == Kind.STATE) {
            return (value ? Item.State.OPEN : Item.State.CLOSED).name();
        }
        return String.valueOf(value);
    }
}
