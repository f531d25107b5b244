package dev.bowsprit.core.config.yaml;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A YAML value, with aliases and merge keys resolved. Immutable. */
public sealed interface Node {
    Location at();

    /** What kind of value this is, in words for an error message. It never quotes the file. */
    String kind();

    default boolean isNull() {
        return false;
    }

    /** Whether it is null, or a list or mapping with nothing in it. */
    boolean isEmpty();

    static Node absent(Location at) {
        return new Scalar(at, "", true, true);
    }

    /** Text as it was written: the reader decides whether {@code 1.10} or {@code no} is anything more than that. */
    record Scalar(Location at, String text, boolean isNull, boolean isPlain) implements Node {
        /** Its meaning as a boolean of YAML 1.1. */
        public Optional<Boolean> truth() {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "yes", "y", "on" -> Optional.of(true);
                case "false", "no", "n", "off" -> Optional.of(false);
                default -> Optional.empty();
            };
        }

        @Override
        public String kind() {
            if (text.contains(SyntaxErrors.NO_BREAK_SPACE)) {
                return "a single value with a no-break space (U+00A0) in it";
            }
            return isNull ? "nothing" : "a single value";
        }

        @Override
        public boolean isEmpty() {
            return isNull;
        }
    }

    record Sequence(Location at, List<Node> items) implements Node {
        @Override
        public String kind() {
            return "a list";
        }

        @Override
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }

    /** No two entries have the very same key. */
    record Mapping(Location at, List<Entry> entries) implements Node {
        /** The last entry with this key in any letter case, which is how Prow finds a field. */
        public Optional<Entry> field(String key) {
            for (int i = entries.size() - 1; i >= 0; i--) {
                if (entries.get(i).is(key)) {
                    return Optional.of(entries.get(i));
                }
            }
            return Optional.empty();
        }

        /** The value of a field; null, at the mapping's own line, if there is no such field. */
        public Node get(String key) {
            return field(key).map(Entry::value).orElseGet(() -> absent(at));
        }

        @Override
        public String kind() {
            return "a mapping";
        }

        @Override
        public boolean isEmpty() {
            return entries.isEmpty();
        }
    }

    /**
     * A key and its value.
     *
     * @param at where the key is
     * @param holdsAnchor whether an anchor is defined in the value, which may be the only reason for the entry
     */
    record Entry(String key, Location at, Node value, boolean holdsAnchor) {
        public boolean is(String field) {
            return key.equalsIgnoreCase(field);
        }

        public Entry withValue(Node other) {
            return new Entry(key, at, other, holdsAnchor);
        }
    }
}
