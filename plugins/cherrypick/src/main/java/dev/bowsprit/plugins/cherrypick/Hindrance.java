package dev.bowsprit.plugins.cherrypick;

/** Stops a pick that no retry would help. The message is one line of Markdown for the people who wait for it. */
final class Hindrance extends RuntimeException {
    private static final long serialVersionUID = 1;

    Hindrance(String explanation) {
        super(explanation);
    }
}
