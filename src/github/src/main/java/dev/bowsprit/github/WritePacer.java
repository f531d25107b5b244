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

    private record Appointment(Urgency urgency, String owner, Instant time) {}

    private final long perMinute;
    private final long perHour;

    /** Those of the last hour, oldest first. */
    private final List<Write> writes = new ArrayList<>();

    private final List<Appointment> appointments = new ArrayList<>();

    /** An allowance above GitHub's raises the hourly one in proportion. Zero lets everything through. */
    WritePacer(int perMinute) {
        this.perMinute = perMinute;
        this.perHour = Math.max(GITHUB_PER_HOUR, this.perMinute * GITHUB_PER_HOUR / GITHUB_PER_MINUTE);
    }

    /**
     * Counts a write and returns nothing, or returns how long it has to wait. Those that wait are given successive
     * openings, since each reads again when it comes back, and all coming back for one opening would spend the quota.
     *
     * @param isShared whether other owners write too, so that this one has to leave them some
     */
    Optional<Duration> take(Urgency urgency, String owner, boolean isShared, Instant now) {
        if (perMinute == 0) {
            return Optional.empty();
        }
        writes.removeIf(write -> !write.time().plus(HOUR).isAfter(now));
        if (opening(urgency, owner, isShared, 0).isAfter(now)) {
            appointments.removeIf(appointment -> !appointment.time().isAfter(now));
            long ahead = appointments.stream()
                    .filter(appointment -> appointment.urgency() == urgency
                            && appointment.owner().equals(owner))
                    .count();
            var time = opening(urgency, owner, isShared, ahead);
            appointments.add(new Appointment(urgency, owner, time));
            return Optional.of(Duration.between(now, time));
        }
        writes.add(new Write(owner, now));
        return Optional.empty();
    }

    private Instant opening(Urgency urgency, String owner, boolean isShared, long ahead) {
        var own = isShared
                ? writes.stream().filter(write -> write.owner().equals(owner)).toList()
                : List.<Write>of();
        return Collections.max(List.of(
                freeAt(writes, share(perMinute, urgency), MINUTE, ahead),
                freeAt(writes, share(perHour, urgency), HOUR, ahead),
                freeAt(own, Shares.largestOf(share(perMinute, urgency)), MINUTE, ahead),
                freeAt(own, Shares.largestOf(share(perHour, urgency)), HOUR, ahead)));
    }

    /** When the window has room for one more of its share, if those ahead take the openings before that. */
    private static Instant freeAt(List<Write> writes, long share, Duration window, long ahead) {
        long leaving = writes.size() - share + ahead % share;
        return leaving < 0
                ? Instant.MIN
                : writes.get((int) leaving).time().plus(window.multipliedBy(1 + ahead / share));
    }

    private static long share(long allowance, Urgency urgency) {
        return switch (urgency) {
            case BLOCKING -> allowance;
            case INTERACTIVE -> allowance - allowance / 5;
            case BACKGROUND -> Math.max(1, allowance / 2);
        };
    }
}
