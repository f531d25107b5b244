package dev.bowsprit.api.spi;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import java.time.Duration;
import java.util.Optional;

/** The kinds of {@link Effect}. {@code Effects} says what each means. */
public sealed interface Change extends Effect {
    record Explained(Effect effect, String reason) implements Change {}

    record Labelled(Label label, boolean present) implements Change {}

    record Assigned(Login login) implements Change {}

    record ReviewRequested(Login login) implements Change {}

    record Titled(String title) implements Change {}

    record InMilestone(Milestone milestone) implements Change {}

    record Closed() implements Change {}

    record Reply(String text) implements Change {}

    record Comment(String text) implements Change {}

    record Noticed(Notice notice, Optional<String> body) implements Change {}

    record Started(String task, String key, Object input, Duration delay) implements Change {}

    record Sent(String signal, ItemRef item, Object message) implements Change {}
}
