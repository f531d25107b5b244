package dev.bowsprit.github;

import dev.bowsprit.api.spi.GitHub.Urgency;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Keeps writes within an allowance for any minute and one for any hour. They may come in a burst, and less urgent ones
 * stop short of the allowance. Not safe for many threads.
 */
final class WritePacer {
    static final int GITHUB_PER_MINUTE = 80;
    private static final int GITHUB_PER_HOUR = 500;

    private final long perMinute;
    private final long perHour;

    /** The times of recent writes, oldest first. */
    private final List<Instant> writes = new ArrayList<>();

    /** An allowance above GitHub's raises the hourly one in proportion. Zero lets everything through. */
    WritePacer(int perMinute) {
        this.perMinute = perMinute;
        this.perHour = Math.max(GITHUB_PER_HOUR, this.perMinute * GITHUB_PER_HOUR / GITHUB_PER_MINUTE);
    }

    /** Counts a write and returns nothing, or returns how long it has to wait. */
    Optional<Duration> take(Urgency urgency, Instant now) {
        if (perMinute == 0) {
            return Optional.empty();
        }
        var free = Collections.max(List.of(
                freeAt(share(perMinute, urgency), Duration.ofMinutes(1)),
                freeAt(share(perHour, urgency), Duration.ofHours(1))));
        if (free.isAfter(now)) {
            return Optional.of(Duration.between(now, free));
        }
        writes.add(now);
        if (writes.size() > 2 * perHour) {
            writes.subList(0, (int) perHour).clear();
        }
        return Optional.empty();
    }

    /** When fewer than {@code share} writes will be inside the window. */
    private Instant freeAt(long share, Duration window) {
        return writes.size() < share
                ? Instant.MIN
                : writes.get((int) (writes.size() - share)).plus(window);
    }

    private static long share(long allowance, Urgency urgency) {
        return switch (urgency) {
            case BLOCKING -> allowance;
            case INTERACTIVE -> allowance - allowance / 5;
            case BACKGROUND -> Math.max(1, allowance / 2);
        };
    }
}
