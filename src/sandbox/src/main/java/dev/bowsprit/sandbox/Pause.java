package dev.bowsprit.sandbox;

/** Holds a request until the test lets it go. */
public final class Pause {
    Pause() {}

    /** Returns once a request is being held. */
    public void awaitRequest() {
        throw new UnsupportedOperationException();
    }

    /** Lets the request go on and, in a story, waits until Bowsprit is idle. */
    public void release() {
        throw new UnsupportedOperationException();
    }
}
