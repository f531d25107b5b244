package dev.bowsprit.api.github;

import java.net.URI;
import java.time.Instant;
import java.util.Set;

/** What a listing tells of an issue or pull request. */
public interface ItemSummary {
    ItemRef ref();

    Item.State state();

    /** {@code ghost} if the account is gone. */
    Login author();

    String title();

    /** Empty if there is none. */
    String body();

    Set<Label> labels();

    /** Its page on GitHub. */
    URI url();

    /** When anything about it last changed, by GitHub's clock, in whole seconds. */
    Instant updatedAt();

    default int number() {
        return ref().number();
    }

    default boolean isOpen() {
        return state() == Item.State.OPEN;
    }

    default boolean has(Label label) {
        return labels().contains(label);
    }
}
