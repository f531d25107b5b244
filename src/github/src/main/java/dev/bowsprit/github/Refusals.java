package dev.bowsprit.github;

import dev.bowsprit.api.github.Refused;

/** Tells apart the refusals that GitHub gives one status for. */
final class Refusals {
    private Refusals() {}

    static boolean says(Refused refusal, int status, String words) {
        return refusal.status() == status
                && String.valueOf(refusal.getMessage()).contains(words);
    }
}
