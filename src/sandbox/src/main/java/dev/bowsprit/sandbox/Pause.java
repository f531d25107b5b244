package dev.bowsprit.sandbox;

import java.util.concurrent.CountDownLatch;

/** Holds a request until the test lets it go. */
public final class Pause {
    private final Stage stage;
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    Pause(Stage stage) {
        this.stage = stage;
    }

    /** Returns once a request is being held. */
    public void awaitRequest() {
        Patience.await("a request to pause", reached::await);
    }

    /** Lets the request go on and, in a story, waits until Bowsprit is idle. */
    public void release() {
        stage.arrange(released::countDown);
    }

    void hold() throws InterruptedException {
        reached.countDown();
        released.await();
    }
}
