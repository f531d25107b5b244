package dev.bowsprit.sandbox;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waits, but not for ever, so that a test that hangs fails with a reason. */
final class Patience {
    static final Duration LIMIT = Duration.ofMinutes(2);

    @FunctionalInterface
    interface Wait {
        boolean until(long timeout, TimeUnit unit) throws InterruptedException;
    }

    private Patience() {}

    static void await(String what, Wait wait) {
        try {
            if (!wait.until(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("Waited " + LIMIT.toSeconds() + " seconds for " + what);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + what, e);
        }
    }
}
