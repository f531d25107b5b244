package dev.bowsprit.core.work;

import dev.bowsprit.core.store.Daemons;
import dev.bowsprit.core.store.Lane;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Gives threads to the lanes that have work due: one thread to a lane, a bounded number to a pool, in turn. */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int TURN_THREADS = 32;
    private static final int OTHER_THREADS = 4;
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(5);

    private final Clock clock;
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("lane"));
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(Daemons.named("tick"));

    /** A lane that is woken while it runs is noted here too. */
    private final Map<Lane, Instant> sleeping = new HashMap<>();

    private final Map<String, Set<Lane>> ready = new HashMap<>();
    private final Set<Lane> running = new HashSet<>();
    private @Nullable Function<Lane, Optional<Instant>> runner;
    private boolean draining;

    public Dispatcher(Clock clock) {
        this.clock = clock;
    }

    /** The runner does one step of a lane's work, and says when the next is due. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ticking ends with the executor.
    public synchronized void start(Function<Lane, Optional<Instant>> laneRunner) {
        runner = laneRunner;
        ticker.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Has the lane run at or soon after this time. */
    public synchronized void wake(Lane lane, Instant time) {
        if (time.isAfter(clock.instant()) || running.contains(lane)) {
            sleeping.merge(lane, time, (one, other) -> one.isBefore(other) ? one : other);
        } else {
            makeReady(lane);
            dispatch();
        }
    }

    /** Whether a moment came, within this much real time, at which nothing was running or due. */
    public synchronized boolean awaitIdle(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        tick();
        try {
            while (!running.isEmpty()) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Lets the items under way finish what is due for them, and tasks their present run. Starts nothing else. */
    public void stop(Duration grace) {
        synchronized (this) {
            draining = true;
        }
        ticker.shutdownNow();
        if (!awaitIdle(grace)) {
            LOG.warn("Stopping with work under way. It will be taken up again at the next start.");
        }
        threads.shutdownNow();
    }

    private synchronized void tick() {
        var now = clock.instant();
        sleeping.entrySet().stream()
                .filter(lane -> !lane.getValue().isAfter(now) && !running.contains(lane.getKey()))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::makeReady);
        dispatch();
    }

    private void makeReady(Lane lane) {
        sleeping.remove(lane);
        ready.computeIfAbsent(lane.pool(), pool -> new LinkedHashSet<>()).add(lane);
    }

    private void dispatch() {
        var laneRunner = runner;
        if (laneRunner == null || draining) {
            return;
        }
        ready.forEach((pool, lanes) -> {
            long free = (pool.equals(Lane.TURNS) ? TURN_THREADS : OTHER_THREADS)
                    - running.stream().filter(lane -> lane.pool().equals(pool)).count();
            for (var lane : lanes.stream().limit(free).toList()) {
                lanes.remove(lane);
                running.add(lane);
                threads.execute(() -> run(lane, laneRunner));
            }
        });
    }

    private void run(Lane lane, Function<Lane, Optional<Instant>> laneRunner) {
        Optional<Instant> next;
        do {
            next = step(lane, laneRunner);
        } while (goesOnWhileDraining(lane, next));
        finished(lane, next);
    }

    private Optional<Instant> step(Lane lane, Function<Lane, Optional<Instant>> laneRunner) {
        MDC.put("lane", lane.name());
        try {
            return laneRunner.apply(lane);
        } catch (RuntimeException | Error e) {
            if (!threads.isShutdown()) {
                LOG.error("{}: could not finish a step, and will try it again", lane.name(), e);
            }
            return Optional.of(clock.instant().plus(PAUSE_AFTER_ERROR));
        } finally {
            MDC.remove("lane");
        }
    }

    private synchronized boolean goesOnWhileDraining(Lane lane, Optional<Instant> next) {
        return draining
                && !threads.isShutdown()
                && lane.pool().equals(Lane.TURNS)
                && next.filter(time -> !time.isAfter(clock.instant())).isPresent();
    }

    private synchronized void finished(Lane lane, Optional<Instant> next) {
        running.remove(lane);
        Stream.concat(next.stream(), Stream.ofNullable(sleeping.remove(lane)))
                .min(Comparator.naturalOrder())
                .ifPresent(time -> wake(lane, time));
        dispatch();
        notifyAll();
    }
}
