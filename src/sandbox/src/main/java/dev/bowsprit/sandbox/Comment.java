package dev.bowsprit.sandbox;

import java.net.URI;

/** A comment, an inline comment or a review. Every answer is its state now. */
public final class Comment {
    Comment() {}

    public long id() {
        throw new UnsupportedOperationException();
    }

    public String author() {
        throw new UnsupportedOperationException();
    }

    public URI url() {
        throw new UnsupportedOperationException();
    }

    /** Exactly what GitHub holds. */
    public String body() {
        throw new UnsupportedOperationException();
    }

    /** The body without Bowsprit's hidden markers and without blank space around it. */
    public String text() {
        throw new UnsupportedOperationException();
    }

    public boolean isEdited() {
        throw new UnsupportedOperationException();
    }

    /** Whether Bowsprit wrote it, as a user or as an App. */
    public boolean isByBot() {
        throw new UnsupportedOperationException();
    }
}
