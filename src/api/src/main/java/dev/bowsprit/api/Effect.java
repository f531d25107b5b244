package dev.bowsprit.api;

import dev.bowsprit.api.spi.Change;

/** Something that should be true, or happen once. {@link Effects} makes them. Of two that disagree, the later wins. */
public interface Effect {
    /** The same effect, with its reason for the journal. */
    default Effect because(String reason) {
        return new Change.Explained(this, reason);
    }
}
