package dev.bowsprit.core.config;

import dev.bowsprit.api.config.Regex;
import java.util.HashMap;
import java.util.Map;

/** Compiles the patterns of one reading. Thousands of jobs have the same few, and a few large ones can fill the heap. */
final class Patterns {
    private static final int MAX_REMEMBERED = 2000;

    private final Map<String, Regex> compiled = new HashMap<>();
    private long stepsLeft;

    Patterns(long maxSteps) {
        stepsLeft = maxSteps;
    }

    static Patterns unlimited() {
        return new Patterns(Long.MAX_VALUE);
    }

    /** Throws {@link IllegalArgumentException}. */
    Regex of(String source) {
        if (compiled.size() > MAX_REMEMBERED) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(source, this::compile);
    }

    private Regex compile(String source) {
        if (stepsLeft < 0) {
            throw new IllegalArgumentException("the patterns are too large together; lower their repeat counts");
        }
        var pattern = Regex.of(source);
        stepsLeft -= pattern.steps();
        return pattern;
    }
}
