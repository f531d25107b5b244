package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.CiStartWait;
import dev.bowsprit.plugins.merge.evaluate.Evaluator;
import dev.bowsprit.plugins.merge.evaluate.HeadChecks;
import dev.bowsprit.plugins.merge.evaluate.MergeReadiness;
import dev.bowsprit.plugins.merge.evaluate.Obstacle.Kind;
import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.evaluate.TrialReadiness;
import dev.bowsprit.plugins.merge.status.PoolComments;
import dev.bowsprit.plugins.merge.status.QueuePosition;
import dev.bowsprit.plugins.merge.status.TideStatus;
import dev.bowsprit.plugins.merge.status.UnmetConditions;
import dev.bowsprit.plugins.merge.trial.Chain;
import dev.bowsprit.plugins.merge.trial.Trial;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.report.Pools;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Evaluates a pull request, and puts the result into its status, its entry in the pool, and the dashboard. */
final class ReadinessRecorder {
    private final Turn turn;
    private final PoolStore store;
    private final PullState state;

    ReadinessRecorder(Turn turn) {
        this.turn = turn;
        this.store = PoolStore.of(turn);
        this.state = new PullState(turn.memory());
    }

    MergeReadiness evaluate() {
        return evaluate(store.knownBlockers().of(turn.pullRequest().baseBranch()), Optional.empty(), Optional.empty());
    }

    /** With blocker issues that have just been read, and the batch that is being merged, if there is one. */
    MergeReadiness evaluate(
            List<Pools.Blocker> blockers, Optional<Batch> merging, Optional<TrialReadiness.Tested> tested) {
        var pr = turn.pullRequest();
        var batch = merging.or(() -> store.activeBatch(pr.baseBranch()).get().map(ActiveBatch::batch))
                .or(() -> chain().trialOf(pr.number(), pr.head())
                        .flatMap(Trial::run)
                        .map(Trial.Run::batch));
        return new Evaluator(turn).evaluate(blockers, batch, merging.isPresent(), tested);
    }

    List<Effect> record(MergeReadiness readiness) {
        var pr = turn.pullRequest();
        var dequeuing = new QueueMembership(turn).follow(readiness);
        store.hasMergeQueue(pr.baseBranch()).put(Optional.of(true).filter(any -> readiness.hasQueue()));
        var entry = entryOf(readiness);
        var position = entry.map(PoolEntry::shown).orElse(QueuePosition.NONE);
        var status = new TideStatus(readiness, position, PoolConfig.of(turn)).on(pr);
        var effects = new ArrayList<>(tellCulprit(readiness));
        effects.addAll(storeEntry(entry));
        dequeuing.ifPresent(effects::add);
        ConflictSearch.watch(store, pr.baseBranch());
        readiness
                .requiredJobs()
                .contexts(TestState.UNREPORTED::equals)
                .forEach(job -> rewriteStatus(job).ifPresent(effects::add));
        if (readiness.has(Kind.NEW_HEAD)) {
            effects.add(Reevaluation.after(new CiStartWait(turn).timeLeft(), turn, pr.number()));
        }
        storeEvaluation(pr.state(), status.description(), new UnmetConditions(turn, readiness).all());
        state.fingerprint().set(PoolSync.fingerprint(turn, pr));
        // A commit takes 1,000 statuses of one context. A refusal must not keep the result from the pool.
        return Reevaluation.join(effects, Effects.statusShown(pr.head(), status).ifRefused(reason -> List.of()));
    }

    /** For a pull request that is no longer open. */
    List<Effect> recordClosed(Item.State closed) {
        storeEvaluation(closed, closed == Item.State.MERGED ? "Merged." : "Closed.", List.of());
        state.fingerprint().clear();
        state.lastCiTrigger().clear();
        new QueueMembership(turn).forget();
        return Stream.concat(storeEntry(Optional.empty()).stream(), Reevaluation.ofDependents(turn))
                .toList();
    }

    /** For one that has just entered GitHub's queue, which the turn's read does not show. */
    List<Effect> recordEnqueued() {
        return storeEntry(entry().map(known -> known.at(PoolEntry.Stage.ENQUEUED)));
    }

    /** For one that a dry run would have merged or retested. It stays out until it changes. */
    List<Effect> recordDryMerge() {
        var effects = storeEntry(Optional.empty());
        state.fingerprint().set(PoolSync.fingerprint(turn, turn.pullRequest()));
        return effects;
    }

    private Optional<PoolEntry> entryOf(MergeReadiness readiness) {
        if (readiness.query().isEmpty() || readiness.has(Kind.DRAFT)) {
            return Optional.empty();
        }
        var pr = turn.pullRequest();
        var needed = List.copyOf(readiness.requiredJobs().jobs().keySet());
        var entry = new PoolEntry(
                pr.number(),
                pr.baseBranch(),
                pr.head(),
                needed.isEmpty() ? "" : pr.baseTip().orElse(""),
                readiness.testState(),
                needed,
                priorityOf(readiness),
                Stream.of(Kind.CONFLICT, Kind.CANNOT_REBASE, Kind.ERROR).anyMatch(readiness::has),
                QueuePosition.NONE,
                readiness.trial(),
                stageOf(readiness));
        var active = store.activeBatch(pr.baseBranch());
        return Optional.of(
                entry.isMember()
                        ? entry.showing(entry.positionIn(store.justAheadOf(entry), active.get(), chain()))
                        : entry);
    }

    private Optional<PoolEntry.Stage> stageOf(MergeReadiness readiness) {
        if (readiness.has(Kind.DEPENDENCY) || readiness.has(Kind.BAD_DEPENDENCY)) {
            return Optional.of(PoolEntry.Stage.DEPENDENT);
        }
        if (readiness.has(Kind.UNVOUCHED)) {
            return Optional.of(PoolEntry.Stage.UNVOUCHED);
        }
        if (readiness.allowsMerge() && new QueueMembership(turn).isEnqueued()) {
            return Optional.of(PoolEntry.Stage.ENQUEUED);
        }
        if (readiness.testState() != TestState.OUT) {
            return Optional.of(PoolEntry.Stage.BEHIND).filter(any -> readiness.has(Kind.BEHIND));
        }
        return Optional.of(PoolEntry.Stage.AWAITING_CHECKS)
                .filter(any -> readiness.obstacles().stream()
                        .allMatch(obstacle -> obstacle.kind().awaitsCi()));
    }

    private PoolEntry.Priority priorityOf(MergeReadiness readiness) {
        var config = PoolConfig.of(turn);
        var entered = entry().flatMap(known -> known.priority().entered())
                .or(() -> Optional.of(turn.now()))
                .filter(time -> config.extensions().firstComeFirstServed() && readiness.testState() != TestState.OUT);

        return new PoolEntry.Priority(config.rankOf(turn.item()), entered, config.isExempt(turn.item()));
    }

    /** Tells the pools that the change concerns: two, if the pull request has moved between branches. */
    private List<Effect> storeEntry(Optional<PoolEntry> now) {
        var before = entry();
        store.put(turn.item().number(), now);
        return Stream.concat(before.stream(), now.stream())
                .filter(entry -> !before.equals(now) && (entry.isMember() || BranchUpdater.awaits(store, entry)))
                .map(PoolEntry::branch)
                .distinct()
                .map(branch -> PoolTask.wake(turn, branch))
                .toList();
    }

    /** Writes the status of a job that has passed. If GitHub refuses it, the pool goes by the result alone. */
    private Optional<Effect> rewriteStatus(String context) {
        var pr = turn.pullRequest();
        return turn.service(Ci.class)
                .filter(ci -> new HeadChecks(turn).isOnlyOurs(context))
                .flatMap(ci -> ci.statusOf(pr, context))
                .map(status -> Effects.statusShown(pr.head(), status).ifRefused(reason -> {
                    state.noteUnwritable(pr.head(), context);
                    return List.of(Reevaluation.of(turn, pr.number()));
                }));
    }

    /** Tells a member of a failed batch, as it leaves the pool, that it has failed on its own too. */
    private List<Effect> tellCulprit(MergeReadiness readiness) {
        var pr = turn.pullRequest();
        var failed = readiness.requiredJobs().contexts(TestState.OUT::equals);
        boolean isCulprit = !failed.isEmpty()
                && !readiness.has(Kind.CONFLICT)
                && entry().filter(PoolEntry::isMember).isPresent()
                && store.suspectsOf(pr.baseBranch()).contains(new Batch.Member(pr.number(), pr.head()));
        return isCulprit ? List.of(Effects.comment(PoolComments.culprit(pr, failed))) : List.of();
    }

    private void storeEvaluation(Item.State openOrClosed, String summary, List<Pools.Condition> unmet) {
        var pr = turn.pullRequest();
        state.evaluation()
                .set(new Pools.Evaluation(
                        pr.ref(),
                        pr.title(),
                        pr.author().toString(),
                        pr.url(),
                        openOrClosed,
                        pr.baseBranch(),
                        pr.head(),
                        turn.now(),
                        summary,
                        unmet,
                        Optional.empty(),
                        List.of(),
                        Optional.empty()));
    }

    private Chain chain() {
        return PoolConfig.of(turn).hasTrials() ? store.chain(turn.pullRequest().baseBranch()) : Chain.EMPTY;
    }

    private Optional<PoolEntry> entry() {
        return store.entry(turn.item().number());
    }
}
