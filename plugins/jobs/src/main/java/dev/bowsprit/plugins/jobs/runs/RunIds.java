package dev.bowsprit.plugins.jobs.runs;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * Ids of 19 digits that rise with time, on the scale of Prow's build ids, so that they go on rising after a move. The
 * low bits are random, which keeps replicas apart.
 */
final class RunIds {
    private static final long EPOCH_MILLIS = 1_288_834_974_657L;
    private static final int LOW_BITS = 22;
    private static final Pattern FORM = Pattern.compile("[0-9]{19}");

    private long last;

    /** Ids rise from the newest stored one even if the clock has been set back. */
    RunIds(Optional<String> newest) {
        last = newest.map(Long::parseLong).orElse(0L);
    }

    static boolean isWellFormed(String id) {
        return FORM.matcher(id).matches();
    }

    /** Sorts before the id of any run made from this time on. */
    static String firstAt(Instant time) {
        return format(floor(time));
    }

    synchronized String next(Instant now) {
        last = Math.max(last + 1, floor(now) + ThreadLocalRandom.current().nextInt(1 << LOW_BITS));
        return format(last);
    }

    private static long floor(Instant time) {
        return Math.max(0, time.toEpochMilli() - EPOCH_MILLIS) << LOW_BITS;
    }

    private static String format(long id) {
        return String.format(Locale.ROOT, "%019d", id);
    }
}
