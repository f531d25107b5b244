package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.evaluate.TrialReadiness;
import dev.bowsprit.plugins.merge.status.QueuePosition;
import dev.bowsprit.plugins.merge.trial.Candidate;
import dev.bowsprit.plugins.merge.trial.Chain;
import dev.bowsprit.plugins.merge.trial.Trial;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.report.Pools;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the pool knows of a pull request that meets a query. It may be out of date, so it never decides a merge.
 *
 * @param base the tip that its jobs' results are for; empty if it needs none
 * @param awaitsBase whether a push to its base branch could clear what keeps it out
 * @param standing the state of its jobs, or {@link TestState#OUT} if something keeps it out of the pool
 * @param shown the position that its status shows
 * @param trial present for a member of a pool that has trials
 */
record PoolEntry(
        int number,
        String branch,
        String head,
        String base,
        TestState standing,
        List<String> needed,
        Priority priority,
        boolean awaitsBase,
        QueuePosition shown,
        Optional<TrialReadiness> trial,
        Optional<Stage> stage) {

    /** What it waits for, where the pool must know. */
    enum Stage {
        /** Only unfinished checks keep it out of the pool. */
        AWAITING_CHECKS,
        /** A member whose branch GitHub wants updated. */
        BEHIND,
        /** A {@code Depends-On} line keeps it out of the pool. */
        DEPENDENT,
        /** A member that is in GitHub's merge queue. */
        ENQUEUED,
        /** Only the lack of a writer's word keeps it out of that queue. */
        UNVOUCHED
    }

    private static final Comparator<PoolEntry> QUEUE_ORDER = Comparator.comparingInt(PoolEntry::rank)
            .thenComparing(entry -> entry.priority().entered().orElse(Instant.MAX))
            .thenComparingInt(PoolEntry::number);

    /**
     * What decides its place in the queue.
     *
     * @param entered when it joined the pool, where that decides the order
     * @param exempt from blocker issues and freezes
     */
    record Priority(int rank, Optional<Instant> entered, boolean exempt) {}

    int rank() {
        return priority.rank();
    }

    boolean is(Stage wanted) {
        return stage.equals(Optional.of(wanted));
    }

    boolean awaitsWord() {
        return is(Stage.UNVOUCHED) || trial.filter(it -> !it.vouched()).isPresent();
    }

    boolean isMember() {
        return standing != TestState.OUT;
    }

    /** Results on another base count for nothing. */
    PoolEntry on(String tip) {
        return !needed.isEmpty() && !base.equals(tip) && !standing.needsRun()
                ? new PoolEntry(
                        number, branch, head, tip, TestState.MISSING, needed, priority, awaitsBase, shown, trial, stage)
                : this;
    }

    PoolEntry at(Stage next) {
        return new PoolEntry(
                number, branch, head, base, standing, needed, priority, awaitsBase, shown, trial, Optional.of(next));
    }

    PoolEntry showing(QueuePosition position) {
        return new PoolEntry(
                number, branch, head, base, standing, needed, priority, awaitsBase, position, trial, stage);
    }

    /** The position that its status should show. {@code queue} must have the members just ahead of it. */
    QueuePosition positionIn(List<PoolEntry> queue, Optional<ActiveBatch> active, Chain chain) {
        if (trial.isPresent()) {
            return positionAmongTrials(queue, chain);
        }
        var batch = active.filter(found -> found.batch().members().contains(asMember()));
        if (batch.isPresent()) {
            return new QueuePosition(0, batch.get().numbers(), Optional.empty());
        }
        return standing.needsRun() ? QueuePosition.behind(aheadIn(queue)) : QueuePosition.NONE;
    }

    /** All that are in a trial are ahead of one that is not. */
    private QueuePosition positionAmongTrials(List<PoolEntry> queue, Chain chain) {
        var own = chain.trialOf(number, head);
        var run = own.filter(it -> it.state() != Pools.TrialState.STARTING).flatMap(Trial::run);
        if (run.isPresent()) {
            boolean hasPassed = own.orElseThrow().state() == Pools.TrialState.PASSED;
            var shownAs = new QueuePosition.InTrial(
                    run.get().name(), run.get().awaited().checks(), hasPassed);
            return new QueuePosition(0, List.of(), Optional.of(shownAs));
        }
        var inTrials =
                chain.trials().stream().flatMap(it -> it.numbers().stream()).takeWhile(other -> other != number);
        return QueuePosition.behind(own.isPresent() ? inTrials : Stream.concat(inTrials, aheadIn(queue)));
    }

    private Stream<Integer> aheadIn(List<PoolEntry> queue) {
        return queue.stream()
                .filter(other -> other.number != number && QUEUE_ORDER.compare(other, this) < 0)
                .map(PoolEntry::number);
    }

    /** Empty if it may not be in a trial. */
    Optional<Candidate> asCandidate(boolean isUnresponsive) {
        boolean mayJoin = standing == TestState.PASSING || standing == TestState.MISSING;
        return trial.filter(it -> it.vouched() && standing != TestState.RETRY)
                .map(it -> new Candidate(
                        asPull(),
                        it.terms(),
                        needed,
                        isUnresponsive ? Integer.MAX_VALUE : rank(),
                        mayJoin,
                        it.alone() || isUnresponsive,
                        it.requeued()));
    }

    Trial.Pull asPull() {
        var terms = trial.orElseThrow().terms();
        return new Trial.Pull(number, head, terms.method(), PullState.digest(terms, needed));
    }

    TrialReadiness.Tested asTested(List<String> passedJobs) {
        return new TrialReadiness.Tested(head, trial.orElseThrow().terms(), passedJobs);
    }

    Batch.Member asMember() {
        return new Batch.Member(number, head);
    }
}
