package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.plugins.merge.config.Freeze;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.trial.TrialCleanUp;
import dev.bowsprit.support.ci.Ci;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the changes that no webhook has told of, in the configuration too, and has the pull requests concerned evaluated
 * again. It asks with conditional requests, which cost no quota while nothing changes.
 */
public final class PoolSync {
    public static final Task<String> TASK =
            Task.of("survey", String.class, PoolConfig.ifOn((context, cause) -> new PoolSync(context).runIfVisible()));

    public static final Task<String> BLOCKERS = Task.of(
            "blockers", String.class, PoolConfig.ifOn((context, cause) -> new PoolSync(context).syncBlockers()));

    /** Syncs when a freeze starts or ends. Its input is that time, so that each is queued once. */
    public static final Task<Instant> FREEZE = Task.of("freeze", Instant.class, (context, time) -> start(context));

    private static final Logger LOG = LoggerFactory.getLogger(PoolSync.class);
    private static final Duration LONGEST_REST = Duration.ofHours(6);

    /** GitHub's listings can lag, and its clock is not ours. */
    private static final Duration OVERLAP = Duration.ofMinutes(5);

    /** While {@code basis} stays the same, which is for an hour at most, only what has changed since needs listing. */
    record Listing(Instant time, String basis) {}

    /** What the last sync saw of the repository, and of the pull requests that wait for something outside. */
    record LastSync(String mark, Optional<Listing> listing, Map<Integer, Watch> watches) {
        static LastSync of(String mark) {
            return new LastSync(mark, Optional.empty(), Map.of());
        }
    }

    /** A pull request is read when its mark changes, and then at doubling intervals, for what no mark shows. */
    record Watch(String mark, Instant changed, Instant read) {
        Watch at(String newMark, Instant now) {
            if (!newMark.equals(mark)) {
                return new Watch(newMark, now, now);
            }
            var rest = Collections.min(List.of(Duration.between(changed, read), LONGEST_REST));
            return now.isBefore(read.plus(rest)) ? this : new Watch(mark, changed, now);
        }
    }

    private final TaskContext context;
    private final Repository repository;
    private final PoolStore store;

    private PoolSync(TaskContext context) {
        this.context = context;
        this.repository = context.repository();
        this.store = PoolStore.of(context);
    }

    public static List<Effect> start(Context context) {
        return PoolConfig.isOn(context)
                ? List.of(Effects.start(TASK, context.repository().name().key(), "due"))
                : List.of();
    }

    /** Has the blocker issues read again if this event on an issue could have changed them. */
    public static List<Effect> afterIssueChange(Turn turn, Event event) {
        var label = PoolConfig.of(turn).blockerLabel();
        boolean matters = switch (event.kind()) {
            case OPENED, REOPENED -> label.isPresent();
            case LABELED, UNLABELED -> event.label().equals(label);
            default ->
                PoolStore.of(turn).knownBlockers().issues().stream()
                        .anyMatch(issue -> issue.number() == turn.item().number());
        };
        return matters ? List.of(rereadBlockers(turn)) : List.of();
    }

    static Effect rereadBlockers(Context context) {
        return Effects.start(BLOCKERS, context.repository().name().key(), "changed");
    }

    /** What a listing shows of a pull request and an evaluation depends on. Reviews and milestones show only as a time. */
    static String fingerprint(Context context, PullRequestSummary pr) {
        var config = PoolConfig.of(context);
        boolean timed = config.extensions().changesRequestedBlocks()
                || config.queries().stream()
                        .anyMatch(query -> query.reviewApprovedRequired()
                                || query.milestone().isPresent());
        var entry = PoolStore.of(context).entry(pr.number());
        boolean awaitsWord = entry.filter(PoolEntry::awaitsWord).isPresent();
        return PullState.digest(
                config.version(),
                pr.head(),
                pr.baseBranch(),
                pr.isDraft(),
                pr.labels().stream().map(Label::key).sorted().toList(),
                timed || awaitsWord ? pr.updatedAt() : "",
                PoolStore.of(context).knownBlockers().of(pr.baseBranch()),
                entry.isPresent(),
                config.freezeOn(pr.baseBranch()).map(Freeze.Period::end),
                config.extensions().dependsOn() ? pr.body() : "");
    }

    private List<Effect> syncBlockers() {
        var known = store.knownBlockers();
        var found = BlockerIssues.read(context);
        store.blockers().set(found);
        return found.equals(known)
                ? List.of()
                : Stream.concat(wakePools(), listAll()).toList();
    }

    /** A query may name a repository that is gone, or that Bowsprit may not see. That is said once. */
    private List<Effect> runIfVisible() {
        try {
            run();
        } catch (Refused e) {
            var refused = LastSync.of("refused " + e.status());
            if (!store.lastSync().get().equals(Optional.of(refused))) {
                LOG.warn("The merge pool cannot read {}: {}", repository.name(), e.getMessage());
            }
            store.lastSync().set(refused);
        }
        return List.of();
    }

    private void run() {
        var last = store.lastSync().get().orElse(LastSync.of(""));
        var freezeChanges = PoolConfig.of(context).freezeChanges();
        var mark = PullState.digest(
                repository.activityMark(), PoolConfig.of(context).version(), hourUnlessIdle(), freezeChanges);
        var effects = new ArrayList<Effect>();
        var listing = last.listing();
        if (!mark.equals(last.mark()) && !repository.isArchived()) {
            store.blockers().set(BlockerIssues.read(context));
            var hour = context.now().truncatedTo(ChronoUnit.HOURS);
            var basis = PullState.digest(
                    PoolConfig.of(context).version(), store.blockers().get(), hour, freezeChanges);
            listing = Optional.of(new Listing(context.now(), basis));
            last.listing()
                    .filter(earlier -> earlier.basis().equals(basis))
                    .map(earlier ->
                            repository.pullRequestsUpdatedSince(earlier.time().minus(OVERLAP)))
                    .map(pulls -> pulls.stream().flatMap(this::reevaluateIfChanged))
                    .orElseGet(this::listAll)
                    .forEach(effects::add);
        }
        var watches = watch(last.watches(), effects::add);
        Stream.concat(wakePools(), GitHubQueue.sweep(context)).distinct().forEach(effects::add);
        freezeChanges.stream()
                .min(Comparator.naturalOrder())
                .filter(time -> time.isBefore(context.now().plus(LONGEST_REST)))
                .ifPresent(time -> effects.add(Effects.startAfter(
                        Duration.between(context.now(), time),
                        FREEZE,
                        repository.name().key(),
                        time)));
        effects.addAll(TrialQueue.read(context, run -> true));
        if (PoolConfig.of(context).hasTrials() && !context.environment().isDryRun()) {
            effects.addAll(TrialCleanUp.ofOrphans(context));
        }
        if (!effects.isEmpty()) {
            // Before the result is stored, so that a crash repeats the sync and loses nothing.
            context.publish(effects.toArray(Effect[]::new));
        }
        store.lastSync().set(new LastSync(mark, listing, watches));
    }

    private Stream<Effect> listAll() {
        var open = repository.openPullRequests();
        var numbers = open.stream().map(PullRequestSummary::number).collect(Collectors.toSet());
        var unlisted = store.entries().stream().filter(entry -> !numbers.contains(entry.number()));
        return Stream.concat(open.stream().flatMap(this::reevaluateIfChanged), unlisted.map(this::reevaluateOrRemove));
    }

    private Stream<Effect> reevaluateIfChanged(PullRequestSummary pr) {
        if (!pr.isOpen()) {
            return store.entry(pr.number()).stream().map(entry -> Reevaluation.of(context, pr.number()));
        }
        var fingerprint = Optional.of(fingerprint(context, pr));
        return new PullState(context.memoryOf(pr.number())).fingerprint().get().equals(fingerprint)
                ? Stream.empty()
                : Stream.of(Effects.send(Reevaluation.SIGNAL, pr.ref(), new Reevaluation.Wanted(fingerprint)));
    }

    /** A pull request that GitHub has deleted or hidden gets no more turns, and so cannot leave by itself. */
    private Effect reevaluateOrRemove(PoolEntry entry) {
        if (repository.item(entry.number()).isPresent()) {
            return Reevaluation.of(context, entry.number());
        }
        store.remove(entry);
        return PoolTask.wake(context, entry.branch());
    }

    /** Forces a listing each hour, since an issue that is deleted or transferred may not change the activity mark. */
    private String hourUnlessIdle() {
        boolean idle =
                store.knownBlockers().issues().isEmpty() && store.branches().isEmpty();
        return idle ? "" : context.now().truncatedTo(ChronoUnit.HOURS).toString();
    }

    private Map<Integer, Watch> watch(Map<Integer, Watch> before, Consumer<Effect> updates) {
        var watches = new TreeMap<Integer, Watch>();
        var jobs = PullState.digest(context.service(Ci.class).map(Ci::version));
        for (var entry : store.entries()) {
            if (entry.standing() != TestState.PASSING && !entry.standing().needsRun()) {
                var last = before.getOrDefault(entry.number(), new Watch("", Instant.EPOCH, Instant.EPOCH));
                var watch = last.at(jobs + markOf(entry), context.now());
                watches.put(entry.number(), watch);
                if (!watch.equals(last)) {
                    updates.accept(Reevaluation.of(context, entry.number()));
                }
            }
        }
        return watches;
    }

    /** A mark that GitHub refuses, as it does without the permission to read checks, leaves the doubling intervals. */
    private String markOf(PoolEntry entry) {
        try {
            var base = entry.awaitsBase() ? repository.branchMark(entry.branch()) : "";
            return PullState.digest(entry.head(), repository.checksMark(entry.head()), base, dependencyMarks(entry));
        } catch (Refused e) {
            return entry.head();
        }
    }

    private List<String> dependencyMarks(PoolEntry entry) {
        if (!entry.is(PoolEntry.Stage.DEPENDENT)) {
            return List.of();
        }
        return new PullState(context.memoryOf(entry.number()))
                .dependencies().get().stream()
                        .flatMap(known -> known.awaited().stream())
                        .flatMap(name -> context.repository(name).stream())
                        .map(Repository::activityMark)
                        .toList();
    }

    private Stream<Effect> wakePools() {
        return store.branches().stream().map(branch -> PoolTask.wake(context, branch));
    }
}
