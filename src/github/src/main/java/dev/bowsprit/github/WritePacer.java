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
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration HOUR = Duration.ofHours(1);

    private record Write(String owner, Instant time) {}

    private final long perMinute;
    private final long perHour;

    /** Those of the last hour, oldest first. */
    private final List<Write> writes = new ArrayList<>();

    /** An allowance above GitHub's raises the hourly one in proportion. Zero lets everything through. */
    WritePacer(int perMinute) {
        this.perMinute = perMinute;
        this.perHour = Math.max(GITHUB_PER_HOUR, this.perMinute * GITHUB_PER_HOUR / GITHUB_PER_MINUTE);
    }

    /**
     * Counts a write and returns nothing, or returns how long it has to wait.
     *
     * @param isShared whether other owners write too, so that this one has to leave them some
     */
    Optional<Duration> take(Urgency urgency, String owner, boolean isShared, Instant now) {
        if (perMinute == 0) {
            return Optional.empty();
        }
        writes.removeIf(write -> !write.time().plus(HOUR).isAfter(now));
        var own = isShared
                ? writes.stream().filter(write -> write.owner().equals(owner)).toList()
                : List.<Write>of();
        var free = Collections.max(List.of(
                freeAt(writes, share(perMinute, urgency), MINUTE), freeAt(writes, share(perHour, urgency), HOUR),
                freeAt(own, Shares.largestOf(share(perMinute, urgency)), MINUTE),
                        freeAt(own, Shares.largestOf(share(perHour, urgency)), HOUR)));
        if (free.isAfter(now)) {
            return Optional.of(Duration.between(now, free));
        }
        writes.add(new Write(owner, now));
        return Optional.empty();
    }

    /** When fewer than {@code share} of these writes will be inside the window. */
    private static Instant freeAt(List<Write> writes, long share, Duration window) {
        return writes.size() < share
                ? Instant.MIN
                : writes.get((int) (writes.size() - share)).time().plus(window);
    }

    private static long share(long allowance, Urgency urgency) {
        return switch (urgency) {
            case BLOCKING -> allowance;
            case INTERACTIVE -> allowance - allowance / 5;
            case BACKGROUND -> Math.max(1, allowance / 2);
        };
    }
}
