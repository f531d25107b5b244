package dev.bowsprit.plugins.jobs.configupdater;

import dev.bowsprit.api.config.Regex;
import java.util.regex.Pattern;

/** A pattern for whole paths: {@code *}, {@code ?}, {@code [a-z]}, <code>{a,b}</code>, and {@code **} for any folders. */
record Glob(String text, Regex regex) {
    private static final Pattern PART = Pattern.compile("(?s)\\*\\*/|\\[[^\\]]+\\]|\\\\?.");

    static Glob of(String text) {
        var regex = new StringBuilder();
        int depth = 0;
        for (var parts = PART.matcher(text); parts.find(); ) {
            var part = parts.group();
            depth += part.equals("{") ? 1 : part.equals("}") ? -1 : 0;
            regex.append(translate(part, depth > 0));
        }
        if (depth != 0) {
            throw new IllegalArgumentException("the braces in " + text + " do not pair up");
        }
        return new Glob(text, Regex.of("(?s)^" + regex + "$"));
    }

    boolean matches(String path) {
        return regex.isFoundIn(path);
    }

    private static String translate(String part, boolean inBraces) {
        return switch (part) {
            case "**/" -> "(?:[^/]+/)*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "}" -> ")";
            case "," -> inBraces ? "|" : ",";
            default ->
                part.length() > 2
                        ? part.replaceFirst("^\\[!", "[^")
                        : Pattern.quote(part.replaceFirst("^\\\\(?=.)", ""));
        };
    }
}
