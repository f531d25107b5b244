package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.status.UnmetConditions;
import dev.bowsprit.support.report.Pools;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Tells a dry run whether the pool would merge a pull request as it stands. */
public final class DryMerge {
    private static final String UNTESTED = "Only a test is lacking. ";

    /** Tide pauses for a few seconds between the merges of a batch. */
    private static final Duration WITHIN_A_BATCH = Duration.ofSeconds(30);

    private DryMerge() {}

    public static List<Compared> compare(Turn turn) {
        if (!(turn.item() instanceof PullRequest pr) || !pr.isOpen() || !PoolConfig.isOn(turn)) {
            return List.of();
        }
        var recorder = new ReadinessRecorder(turn);
        var readiness = recorder.evaluate();
        if (readiness.allowsMerge()) {
            turn.confirm(readiness.query().orElseThrow().labelsNamed());
            readiness = recorder.evaluate();
        }
        var unmet = new UnmetConditions(turn, readiness)
                .all().stream().map(Pools.Condition::problem).collect(Collectors.joining(" "));
        if (readiness.allowsMerge()) {
            return List.of(Compared.merge(true, MergeAttempt.REASON));
        }
        return List.of(Compared.merge(false, readiness.obstacles().isEmpty() ? (UNTESTED + unmet).strip() : unmet));
    }

    /** Whether a merge by Tide lacked only a test that Tide does not make, or whose result it shows on no pull request. */
    public static boolean isExplained(Turn turn, Compared merge) {
        return merge.theirs()
                && merge.reason().startsWith(UNTESTED.strip())
                && (PoolConfig.of(turn).hasTrials() || wasMergedWithOthers(turn));
    }

    /** That is the only trace which a batch leaves on GitHub. */
    private static boolean wasMergedWithOthers(Turn turn) {
        var pr = turn.pullRequest();
        var merged = pr.closedAt().orElseThrow();
        return turn.repository()
                .openAndMergedPullRequests(merged.minus(WITHIN_A_BATCH))
                .filter(other -> other.pull().number() != pr.number()
                        && other.pull().baseBranch().equals(pr.baseBranch()))
                .flatMap(other -> other.merge().stream())
                .anyMatch(other -> Duration.between(merged, other.time()).abs().compareTo(WITHIN_A_BATCH) <= 0);
    }
}
