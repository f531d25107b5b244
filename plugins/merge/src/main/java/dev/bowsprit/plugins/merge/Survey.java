package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.plugins.merge.config.Policy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The safety net: finds the changes that no webhook has told of, in the configuration too. It asks with conditional
 * requests, which cost no quota while nothing changes.
 */
final class Survey {
    static final Task<String> TASK =
            Task.of("survey", String.class, Tide.ifOn((context, cause) -> new Survey(context).runIfVisible()));

    private static final Logger LOG = LoggerFactory.getLogger(Survey.class);
    private static final Duration LONGEST_REST = Duration.ofHours(6);

    /** What the last survey saw of the repository, and of the pull requests that wait for something outside. */
    record Findings(String mark, Map<Integer, Watch> watches) {}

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
    private final Ledger ledger;

    Survey(TaskContext context) {
        this.context = context;
        this.repository = context.repository();
        this.ledger = Ledger.of(context);
    }

    static Effect start(Context context) {
        return Effects.start(TASK, keyOf(context), "due");
    }

    static String keyOf(Context context) {
        return context.repository().name().key();
    }

    /** What a listing shows of a pull request and an evaluation depends on. Reviews and milestones show only as a time. */
    static String outline(Context context, PullRequestSummary pr) {
        var policy = Policy.of(context);
        boolean timed = policy.queries().stream()
                .anyMatch(query ->
                        query.reviewApprovedRequired() || query.milestone().isPresent());
        return Digest.of(
                policy.version(),
                pr.head(),
                pr.baseBranch(),
                pr.isDraft(),
                pr.labels().stream().map(Label::key).sorted().toList(),
                timed ? pr.updatedAt() : "",
                Ledger.of(context).blockersOf(pr.baseBranch()));
    }

    List<Effect> followBlockers() {
        var known = ledger.blockers().get().orElse(Blockers.NONE);
        var found = Blockers.read(context);
        ledger.blockers().set(found);
        return found.equals(known)
                ? List.of()
                : Stream.concat(nudges(), changed()).toList();
    }

    /** A query may name a repository that is gone, or that Bowsprit may not see. That is said once. */
    private List<Effect> runIfVisible() {
        try {
            run();
        } catch (Refused e) {
            var refused = new Findings("refused " + e.status(), Map.of());
            if (!ledger.findings().get().equals(Optional.of(refused))) {
                LOG.warn("The merge pool cannot read {}: {}", repository.name(), e.getMessage());
            }
            ledger.findings().set(refused);
        }
        return List.of();
    }

    private void run() {
        var last = ledger.findings().get().orElse(new Findings("", Map.of()));
        var mark = Digest.of(repository.activityMark(), Policy.of(context).version(), hourIfBlocked());
        var effects = new ArrayList<Effect>();
        if (!mark.equals(last.mark()) && !repository.isArchived()) {
            ledger.blockers().set(Blockers.read(context));
            changed().forEach(effects::add);
        }
        var watches = watch(last.watches(), effects::add);
        nudges().forEach(effects::add);
        if (!effects.isEmpty()) {
            // Before the findings are stored, so that a crash repeats the survey and loses nothing.
            context.publish(effects.toArray(Effect[]::new));
        }
        ledger.findings().set(new Findings(mark, watches));
    }

    /** A blocker that is deleted or transferred need leave no trace in the activity. */
    private String hourIfBlocked() {
        boolean blocked =
                !ledger.blockers().get().orElse(Blockers.NONE).issues().isEmpty();
        return blocked ? context.now().truncatedTo(ChronoUnit.HOURS).toString() : "";
    }

    private Stream<Effect> changed() {
        var effects = new ArrayList<Effect>();
        var closed = ledger.candidates().stream().map(Candidate::number).collect(Collectors.toCollection(TreeSet::new));
        for (var pr : repository.openPullRequests()) {
            closed.remove(pr.number());
            var outline = Optional.of(outline(context, pr));
            if (!new Dossier(context.memoryOf(pr.number())).outline().get().equals(outline)) {
                effects.add(Effects.send(Updates.SIGNAL, pr.ref(), new Updates.Request(outline)));
            }
        }
        return Stream.concat(effects.stream(), closed.stream().map(number -> Updates.of(context, number)));
    }

    private Map<Integer, Watch> watch(Map<Integer, Watch> before, Consumer<Effect> updates) {
        var watches = new TreeMap<Integer, Watch>();
        for (var candidate : ledger.candidates()) {
            if (candidate.standing() != Standing.PASSING
                    && !candidate.standing().needsRun()) {
                var last = before.getOrDefault(candidate.number(), new Watch("", Instant.EPOCH, Instant.EPOCH));
                var watch = last.at(markOf(candidate), context.now());
                watches.put(candidate.number(), watch);
                if (!watch.equals(last)) {
                    updates.accept(Updates.of(context, candidate.number()));
                }
            }
        }
        return watches;
    }

    /** A mark that GitHub refuses, as it does without the permission to read checks, leaves the doubling intervals. */
    private String markOf(Candidate candidate) {
        try {
            var base = candidate.awaitsBase() ? repository.branchMark(candidate.branch()) : "";
            return Digest.of(candidate.head(), repository.checksMark(candidate.head()), base);
        } catch (Refused e) {
            return candidate.head();
        }
    }

    private Stream<Effect> nudges() {
        return ledger.branches().stream().map(branch -> PoolTask.nudge(context, branch));
    }
}
