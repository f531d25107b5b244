package dev.bowsprit.plugins.triage.lifecycle;

import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import java.util.Optional;

/** What the timer does to an idle issue, in order. */
enum Step {
    STALE,
    ROTTEN,
    CLOSE;

    static Step nextFor(ItemSummary issue) {
        return States.markOn(issue)
                .map(mark -> mark.equals(States.ROTTEN) ? CLOSE : ROTTEN)
                .orElse(STALE);
    }

    Optional<Label> label() {
        return switch (this) {
            case STALE -> Optional.of(States.STALE);
            case ROTTEN -> Optional.of(States.ROTTEN);
            case CLOSE -> Optional.empty();
        };
    }
}
