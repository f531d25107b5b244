package dev.bowsprit.sandbox;

import dev.bowsprit.sandbox.github.model.Hub;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs what a test does to GitHub under its lock, and then waits for the consequences. */
final class Stage {
    /** Whoever responds to what happens. */
    interface Audience {
        Audience NOBODY = new Audience() {};

        /** Called before each action of a person. */
        default void arrive() {}

        /** Called before each action that takes time. */
        default void tick() {}

        /** Returns once it has nothing left to do about the webhooks that it has had. */
        default void awaitIdle() {}
    }

    private final Hub hub;
    private final Outbox outbox;
    private final Set<Thread> hurrying = ConcurrentHashMap.newKeySet();
    private final AtomicInteger timeStops = new AtomicInteger();
    private volatile Audience audience = Audience.NOBODY;

    Stage(Hub hub, Outbox outbox) {
        this.hub = hub;
        this.outbox = outbox;
    }

    Hub hub() {
        return hub;
    }

    Outbox outbox() {
        return outbox;
    }

    void playFor(Audience newAudience) {
        audience = newAudience;
    }

    Repo firstRepo() {
        return new Repo(this, look(() -> hub.projects().get(0)));
    }

    <T> T look(Supplier<T> reading) {
        synchronized (hub) {
            return reading.get();
        }
    }

    /** A change of scenery: it takes no time, and nobody need be watching. */
    <T> T arrangeFor(Supplier<T> change) {
        var result = look(change);
        settle();
        return result;
    }

    void arrange(Runnable change) {
        synchronized (hub) {
            change.run();
        }
        settle();
    }

    <T> T actFor(Supplier<T> action) {
        beginAction();
        return arrangeFor(action);
    }

    void act(Runnable action) {
        beginAction();
        arrange(action);
    }

    void raiseCurtain() {
        audience.arrive();
    }

    /** The audience's writes cause webhooks in their turn, so this ends only with a round that caused none. */
    void settle() {
        long delivered;
        do {
            delivered = outbox.awaitDelivered();
            if (!hurrying.contains(Thread.currentThread())) {
                audience.awaitIdle();
            }
        } while (outbox.awaitDelivered() != delivered);
    }

    void withoutWaiting(Runnable actions) {
        boolean outermost = hurrying.add(Thread.currentThread());
        try {
            actions.run();
        } finally {
            if (outermost) {
                hurrying.remove(Thread.currentThread());
            }
        }
    }

    void withinOneSecond(Runnable actions) {
        beginAction();
        timeStops.incrementAndGet();
        try {
            actions.run();
        } finally {
            timeStops.decrementAndGet();
        }
    }

    /** What falls due with the passing time is done first, so that it cannot race with the action. */
    private void beginAction() {
        raiseCurtain();
        if (timeStops.get() == 0) {
            audience.tick();
            settle();
        }
    }
}
