package dev.bowsprit.api.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Pattern;

/** Reads durations in Go's notation, such as {@code 90s}, {@code 1h30m} and {@code 1.5h}, and with {@code d} for days. */
public final class Durations {
    private static final int MAX_LENGTH = 64;
    private static final Pattern TERM = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)(ns|[uµμ]s|ms|s|m|h|d)");
    private static final Pattern WHOLE = Pattern.compile("\\+?(?:0|(?:" + TERM + ")+)");

    private Durations() {}

    /** Throws {@link IllegalArgumentException} for anything else, a negative duration or one over 292 years. */
    public static Duration parse(String text) {
        if (text.length() > MAX_LENGTH || !WHOLE.matcher(text).matches()) {
            throw new IllegalArgumentException("a duration is a number and a unit, such as 90s, 1h30m or 7d");
        }
        var nanos = TERM.matcher(text)
                .results()
                .map(term -> new BigDecimal(term.group(1))
                        .multiply(BigDecimal.valueOf(unit(term.group(2)).toNanos())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("a duration can be 292 years at most");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    private static Duration unit(String symbol) {
        return switch (symbol) {
            case "d" -> Duration.ofDays(1);
            case "h" -> Duration.ofHours(1);
            case "m" -> Duration.ofMinutes(1);
            case "s" -> Duration.ofSeconds(1);
            case "ms" -> Duration.ofMillis(1);
            case "ns" -> Duration.ofNanos(1);
            default -> Duration.ofNanos(1000);
        };
    }
}
