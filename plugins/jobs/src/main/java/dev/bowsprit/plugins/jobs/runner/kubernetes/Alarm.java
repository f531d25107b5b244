package dev.bowsprit.plugins.jobs.runner.kubernetes;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * What a run's threads sleep on. Cancelling does not interrupt them, so that no request is left under way: a Job whose
 * creation overtook its deletion would run unwatched.
 */
final class Alarm {
    private final Semaphore rings = new Semaphore(0);
    private volatile boolean cancelled;

    void ring() {
        rings.release();
    }

    void cancel() {
        cancelled = true;
        ring();
    }

    /** Returns when it has rung since the last call, or after the time. Throws {@link CancellationException}. */
    void await(Duration atMost) throws InterruptedException {
        check();
        if (rings.tryAcquire(atMost.toMillis(), TimeUnit.MILLISECONDS)) {
            rings.drainPermits();
        }
        check();
    }

    void check() {
        if (cancelled) {
            throw new CancellationException();
        }
    }
}
