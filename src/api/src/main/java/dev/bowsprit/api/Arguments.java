package dev.bowsprit.api;

import java.util.List;
import java.util.Map;

/** What was written for each placeholder of a {@link Syntax}. It is a user's text: see {@code Markdown}. */
public final class Arguments {
    private final Map<String, String> values;

    Arguments(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    /** The text as written; empty if an optional placeholder was left out. */
    public String text(String placeholder) {
        var value = values.get(placeholder);
        if (value == null) {
            throw new IllegalArgumentException("The command's syntax has no placeholder named " + placeholder);
        }
        return value;
    }

    /** The text, split on white space. */
    public List<String> words(String placeholder) {
        return Syntax.words(text(placeholder));
    }
}
