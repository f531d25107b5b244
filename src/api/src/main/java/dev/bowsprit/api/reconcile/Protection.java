package dev.bowsprit.api.reconcile;

import dev.bowsprit.api.github.Login;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The protection of a branch. Two that mean the same are equal.
 *
 * @param checks each required context, with the id of the App that must report it or {@link #ANY_APP}
 * @param restrictions who may push besides administrators; empty if all writers may
 */
public record Protection(
        Map<String, Long> checks, Optional<Reviews> reviews, Optional<Actors> restrictions, Set<Switch> switches) {
    public static final long ANY_APP = -1;

    /** Whether it requires a check or reviews, or limits who may push. */
    public boolean hasRules() {
        return !checks.isEmpty() || reviews.isPresent() || restrictions.isPresent();
    }

    public enum Switch {
        STRICT,
        DISMISS_STALE_REVIEWS,
        REQUIRE_CODE_OWNER_REVIEWS,
        REQUIRE_LAST_PUSH_APPROVAL,
        ENFORCE_ADMINS,
        REQUIRED_LINEAR_HISTORY,
        ALLOW_FORCE_PUSHES,
        ALLOW_DELETIONS,
        REQUIRED_CONVERSATION_RESOLUTION,
        LOCK_BRANCH,
        BLOCK_CREATIONS,
        ALLOW_FORK_SYNCING;

        /** What GitHub calls it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The reviews that a pull request needs.
     *
     * @param dismissers who may dismiss a review besides administrators; empty if all writers may
     * @param bypassers who may merge without the reviews
     */
    public record Reviews(int approvals, Optional<Actors> dismissers, Actors bypassers) {}

    /** Teams and Apps go by their slug. */
    public record Actors(Set<Login> users, Set<Login> teams, Set<Login> apps) {
        public static final Actors NOBODY = new Actors(Set.of(), Set.of(), Set.of());
    }
}
