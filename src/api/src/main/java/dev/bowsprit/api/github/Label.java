package dev.bowsprit.api.github;

import java.util.Optional;

/** A label's name, in any letter case. */
public final class Label extends Name implements Comparable<Label> {
    private Label(String name) {
        super(name);
    }

    public static Label of(String name) {
        return new Label(name);
    }

    /** What follows the prefix, as it is spelt, if the name starts with it in any letter case. */
    public Optional<String> after(String prefix) {
        var name = toString();
        return name.regionMatches(true, 0, prefix, 0, prefix.length())
                ? Optional.of(name.substring(prefix.length()))
                : Optional.empty();
    }

    @Override
    public int compareTo(Label other) {
        return key().compareTo(other.key());
    }
}
