package dev.bowsprit.plugins.merge.evaluate;

import dev.bowsprit.api.Turn;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How a pull request that is otherwise ready stands with trials.
 *
 * @param passedOn the tip of the base branch, if the head contains it and has itself passed all that a trial would await
 * @param vouched whether its code may be put on a branch of the repository
 * @param alone whether it needs a trial of its own: one that it was in gave no result, or GitHub has refused its merge or
 *     is likely to, which would stop a landing halfway
 * @param requeued failures from before this time do not count against it
 */
public record TrialReadiness(
        TrialTerms terms, Optional<String> passedOn, boolean vouched, boolean alone, Optional<Instant> requeued) {
    /**
     * The pool's word that a head has been tested as it would land.
     *
     * @param jobs the contexts of those that have passed in its trial
     */
    public record Tested(String head, TrialTerms terms, List<String> jobs) {}

    static TrialReadiness of(
            Turn turn, String base, RequiredContexts contexts, HeadChecks checks, boolean mayBeRefused) {
        var pr = turn.pullRequest();
        var config = PoolConfig.of(turn);
        var state = new PullState(turn.memory());
        var configured = config.extensions().testContexts();
        var terms = TrialTerms.of(config.methodsOf(pr).iterator().next(), configured, contexts, checks);
        boolean hasOwnRun = !terms.awaited().isEmpty()
                && (configured.isEmpty() || terms.awaited().stream().allMatch(checks::hasRunAndPassed));
        return new TrialReadiness(
                terms,
                Optional.of(base).filter(tip -> hasOwnRun && contains(turn, tip)),
                new WritersWord(turn).coversHead(),
                mayBeRefused
                        || state.lastInconclusive()
                                .get()
                                .filter(last -> last.head().equals(pr.head()))
                                .isPresent()
                        || state.backoff()
                                .get()
                                .filter(last -> last.head().equals(pr.head())
                                        && last.obstacle().kind() == Obstacle.Kind.REFUSED)
                                .isPresent(),
                state.requeued().get());
    }

    /** A head that lacks one tip lacks all later ones, so GitHub is asked only until it says no. */
    private static boolean contains(Turn turn, String tip) {
        var pr = turn.pullRequest();
        var found = new PullState(turn.memory())
                .ancestry()
                .update(known -> known.filter(
                                it -> it.head().equals(pr.head()) && it.branch().equals(pr.baseBranch()))
                        .filter(it -> it.tip().equals(tip) || !it.contains())
                        .or(() -> Optional.of(new PullState.Ancestry(
                                pr.head(),
                                pr.baseBranch(),
                                tip,
                                turn.repository().mergeBase(tip, pr.head()).equals(tip)))));
        return found.orElseThrow().contains();
    }
}
