package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.status.PoolComments;
import dev.bowsprit.support.ci.Ci;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When a pull request is evaluated again. */
public final class Reevaluation {
    /**
     * Asks for an evaluation.
     *
     * @param unlessSeen a {@link PoolSync#fingerprint}: no evaluation is needed if one has seen this since
     */
    public record Wanted(Optional<String> unlessSeen) {}

    public static final Signal<Wanted> SIGNAL = new Signal<>("update", Wanted.class);

    private static final Duration CHECK_DELAY = Duration.ofMinutes(1);
    private static final Duration MERGEABILITY_KNOWN = Duration.ofSeconds(10);

    private Reevaluation() {}

    static Effect of(Context context, int number) {
        return after(Duration.ZERO, context, number);
    }

    static Effect after(Duration delay, Context context, int number) {
        return Effects.sendAfter(delay, SIGNAL, context.repository().name().item(number), new Wanted(Optional.empty()));
    }

    public static List<Effect> now(Turn turn) {
        var last = new PullState(turn.memory()).evaluation().get();
        if (last.filter(found -> found.state() == Item.State.MERGED).isPresent()) {
            return List.of();
        }
        var recorder = new ReadinessRecorder(turn);
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return recorder.recordClosed(pr.state());
        }
        var readiness = recorder.evaluate();
        return new QueueMembership(turn).afterRemoval(readiness).orElseGet(() -> recorder.record(readiness));
    }

    /** Those that wait for another pull request. The sweep serves the ones that wait for another repository. */
    static Stream<Effect> ofDependents(Context context) {
        return PoolConfig.of(context).extensions().dependsOn()
                ? PoolStore.of(context).entries().stream()
                        .filter(entry -> entry.is(PoolEntry.Stage.DEPENDENT))
                        .map(entry -> of(context, entry.number()))
                : Stream.empty();
    }

    public static List<Effect> afterDescriptionEdit(Turn turn) {
        return PoolConfig.of(turn).extensions().dependsOn() ? now(turn) : List.of();
    }

    public static List<Effect> why(Invocation call) {
        if (!PoolConfig.isOn(call)) {
            return List.of(Effects.reply(PoolComments.NO_POOL));
        }
        var effects = now(call);
        var found = new PullState(call.memory()).evaluation().get().orElseThrow();
        return join(effects, Effects.reply(PoolComments.why(PoolReport.withPosition(found, PoolStore.of(call)))));
    }

    public static List<Effect> asked(Turn turn, Wanted request) {
        var seen = new PullState(turn.memory()).fingerprint();
        return request.unlessSeen().isPresent() && request.unlessSeen().equals(seen.get()) ? List.of() : now(turn);
    }

    /** Checks report in bursts, and decide nothing while no query is met. Then one read a minute serves them all. */
    public static List<Effect> afterCheck(Turn turn) {
        int number = turn.item().number();
        boolean decisive = new PullState(turn.memory()).evaluation().get().isEmpty()
                || PoolStore.of(turn).entry(number).isPresent();
        return decisive ? now(turn) : List.of(after(CHECK_DELAY, turn, number));
    }

    /** A command can end a backoff without changing a label, as {@code /unhold} does if GitHub refused the label. */
    public static List<Effect> afterPost(Turn turn) {
        var backoff = new PullState(turn.memory()).backoff().get();
        return backoff.filter(found -> !found.isOver(turn.now())).isPresent() ? now(turn) : List.of();
    }

    /** Giving or taking back a writer's word need not change a label. */
    public static List<Effect> afterWord(Turn turn) {
        return PoolStore.of(turn)
                        .entry(turn.item().number())
                        .filter(entry -> entry.trial().isPresent() || entry.awaitsWord())
                        .isPresent()
                ? now(turn)
                : List.of();
    }

    public static List<Effect> afterPush(Context context, String branch) {
        var effects = new ArrayList<>(ConflictSearch.afterPush(context, branch));
        var store = PoolStore.of(context);
        var nonMembers = store.nonMembers(branch);
        for (var entry : nonMembers) {
            if (entry.awaitsBase()) {
                effects.add(of(context, entry.number()));
                effects.add(after(MERGEABILITY_KNOWN, context, entry.number()));
            }
        }
        return nonMembers.isEmpty() && !store.hasMembers(branch)
                ? effects
                : join(effects, PoolTask.wake(context, branch));
    }

    /** A job that reports no status raises no other event. */
    public static List<Effect> afterRun(Context context, Ci.Finished run) {
        var members = run.tested().members();
        var ofTrials = TrialQueue.read(context, trial -> trial.batch().equals(run.tested()));
        if (members.size() > 1 || run.tested().mergeGroup().isPresent()) {
            return join(ofTrials, PoolTask.wake(context, run.tested().branch()));
        }
        return PoolStore.of(context)
                .entry(members.get(0).number())
                .map(entry -> join(ofTrials, of(context, entry.number())))
                .orElse(ofTrials);
    }

    static List<Effect> join(List<Effect> first, Effect... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toList();
    }
}
