package dev.bowsprit.core.reconcile;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.spi.Paced;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a mistake in a file from stripping an organization. Repositories are visited one by one, so each that has
 * something to remove first counts what is due in all of them. Nothing goes while that count is over the limit.
 * Deletions are counted apart from updates that leave a branch no rule.
 */
final class RemovalLimit {
    /** For how long a count that was too high is believed. It spares each repository of a large organization its own. */
    private static final Duration EXCESS_LIFE = Duration.ofMinutes(10);

    private record Excess(Reconciler configured, long atLeast, Instant expires) {}

    private final Map<String, Excess> excesses = new ConcurrentHashMap<>();

    /** Throws {@code RetryLater} if the count cannot be made for now. */
    boolean allows(Reconciler reconciler, Surveys surveys, RepoName repo, Difference.Action action, int own) {
        var limit = reconciler.maxRemovals(repo, action);
        if (limit.isEmpty()) {
            return true;
        }
        var key = action + " " + reconciler.kind() + " " + repo.owner().toLowerCase(Locale.ROOT);
        var known = excesses.get(key);
        if (own > limit.getAsInt()
                || (known != null
                        && known.configured().equals(reconciler)
                        && known.atLeast() > limit.getAsInt()
                        && known.expires().isAfter(surveys.now()))) {
            return false;
        }
        long due = own;
        for (var other : surveys.github().repositoriesOf(repo.owner())) {
            if (!other.equals(repo)
                    && surveys.configuration().serves(other)
                    && reconciler.period(other).isPresent()
                    && reconciler.maxRemovals(other, action).isPresent()) {
                due += dueIn(other, action, reconciler, surveys);
            }
            if (due > limit.getAsInt()) {
                excesses.put(key, new Excess(reconciler, due, surveys.now().plus(EXCESS_LIFE)));
                return false;
            }
        }
        return true;
    }

    /**
     * Nothing can be removed from a repository that GitHub refuses to show. One that fails holds up the deletions, which few
     * repositories can have due, but not the updates, which all can.
     */
    private static long dueIn(RepoName repo, Difference.Action action, Reconciler reconciler, Surveys surveys) {
        try {
            return surveys.of(repo).stream()
                    .flatMap(survey -> reconciler.compare(survey).differences().stream())
                    .filter(difference -> difference.isRemoval() && difference.action() == action)
                    .count();
        } catch (Refused e) {
            return 0;
        } catch (RetryLater e) {
            if (action == Difference.Action.DELETE || e instanceof Paced) {
                throw e;
            }
            return 0;
        }
    }
}
