package dev.bowsprit.web.dashboard.display;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Times, sizes and names as people read them. */
public final class Formats {
    private static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern(
                    "d MMM uuuu, HH:mm:ss 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private Formats() {}

    public static String exact(Instant time) {
        return EXACT.format(time);
    }

    public static String relative(Instant time, Instant now) {
        var span = Duration.between(time, now).abs();
        if (span.toMinutes() == 0) {
            return time.isAfter(now) ? "in a moment" : "just now";
        }
        var amount = span.toHours() == 0
                ? span.toMinutes() + " min"
                : span.toDays() < 2 ? span.toHours() + " h" : span.toDays() + " days";
        return time.isAfter(now) ? "in " + amount : amount + " ago";
    }

    public static String length(Duration span) {
        if (span.toMinutes() == 0) {
            return span.toSeconds() == 0 ? "< 1 s" : span.toSeconds() + " s";
        }
        return span.toHours() == 0
                ? span.toMinutes() + " min " + span.toSecondsPart() + " s"
                : span.toHours() + " h " + span.toMinutesPart() + " min";
    }

    public static String size(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        return bytes < 1 << 20 ? (bytes >> 10) + " KiB" : String.format(Locale.ROOT, "%.1f MiB", bytes / 1048576.0);
    }

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String commit(String id) {
        return id.substring(0, Math.min(7, id.length()));
    }

    /** The engine's name for why it did some work, such as {@code signal report} or {@code post_edited by bob}. */
    public static String cause(String described) {
        return capitalized(described
                .replace('_', ' ')
                .replaceFirst("^signal ", "follow-up: ")
                .replaceFirst("^comment$", "reply"));
    }

    /** With commit ids shortened, and without folded details, the wrapping of markers, lists and links, or the padding of statuses. */
    public static String compact(String text) {
        return text.replaceAll("<!-- (?:bowsprit:)?(.*?) -->", "$1")
                .replaceFirst("(?s)\\s*<details>.*", " …")
                .replaceFirst("^([a-z ]+) \\[(.*)]$", "$1 `$2`")
                .replaceAll("\\[([^\\]]+)]\\(http[^)]*\\)", "$1")
                .replaceAll("\\p{Z}+", " ")
                .replaceAll("\\b(\\p{XDigit}{7})\\p{XDigit}{33}\\b", "$1");
    }

    public static String list(List<?> names) {
        return names.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    public static String firstFew(List<?> names) {
        int shown = Math.min(names.size(), 5);
        return list(names.subList(0, shown)) + (shown < names.size() ? " and more" : "");
    }

    public static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String capitalized(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** In JSON, what is absent is null and never empty text. */
    public static Optional<String> ifAny(String text) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    public static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
