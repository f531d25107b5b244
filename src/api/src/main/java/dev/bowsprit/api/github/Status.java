package dev.bowsprit.api.github;

import dev.bowsprit.api.text.Markdown;
import java.net.URI;
import java.util.Optional;

/** What a commit status or a check run says. GitHub compares contexts in any letter case. */
public record Status(String context, State state, String description, Optional<URI> link) {
    public enum State {
        PENDING,
        SUCCESS,
        FAILURE,
        ERROR
    }

    private static final int MAX_DESCRIPTION = 140;

    /** A status to write. Its description is cut to GitHub's 140 characters. */
    public static Status of(String context, State state, String description) {
        return new Status(context, state, Markdown.shortened(description, MAX_DESCRIPTION), Optional.empty());
    }

    public Status linkedTo(URI page) {
        return new Status(context, state, description, Optional.of(page));
    }
}
