package dev.bowsprit.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One form of a command, such as {@code /cherry-pick <branch> [next...]}.
 *
 * <p>Fixed words come first and match in any letter case. Then {@code <name>} takes one word and {@code [name]} one or
 * none; with {@code ...} before the closing bracket, the last one takes the rest of the line. Where several commands
 * fit a line, the one with most fixed words runs.
 */
public final class Syntax {
    private static final Pattern FIXED = Pattern.compile("/[a-z][a-z0-9-]*( [^\\s<\\[]\\S*)*");
    private static final Pattern SLOT = Pattern.compile("<([a-z-]+)(\\.\\.\\.)?>|\\[([a-z-]+)(\\.\\.\\.)?]");
    private static final Pattern WORD = Pattern.compile("[^\\s\\p{Z}]+");

    private record Slot(String usage, String name, boolean required, boolean repeats) {}

    private final List<String> fixed;
    private final List<Slot> slots;

    private Syntax(List<String> fixed, List<Slot> slots) {
        this.fixed = fixed;
        this.slots = slots;
    }

    /** Reads the notation, and throws {@link IllegalArgumentException} if it is wrong. */
    public static Syntax of(String usage) {
        var start = FIXED.matcher(usage);
        if (!start.lookingAt()) {
            throw new IllegalArgumentException("A command starts with a slash and a lower-case name: " + usage);
        }
        var slots = new ArrayList<Slot>();
        for (var word : WORD.matcher(usage.substring(start.end())).results().toList()) {
            var slot = SLOT.matcher(word.group());
            if (!slot.matches() || slots.stream().anyMatch(Slot::repeats)) {
                throw new IllegalArgumentException("Unexpected " + word.group() + " in " + usage);
            }
            boolean required = slot.group(1) != null;
            slots.add(new Slot(
                    word.group(),
                    slot.group(required ? 1 : 3),
                    required,
                    word.group().contains("...")));
        }
        return new Syntax(List.of(start.group().substring(1).split(" ")), List.copyOf(slots));
    }

    Syntax respelled(String spelling) {
        var other = of(spelling);
        return other.slots.isEmpty() ? new Syntax(other.fixed, slots) : other;
    }

    /** The first word, without its slash. */
    public String name() {
        return fixed.get(0);
    }

    /** The fixed words with the slash, such as {@code /hold cancel}. */
    public String prefix() {
        return "/" + String.join(" ", fixed);
    }

    /** Whether the line begins with all the fixed words, whatever follows. */
    public boolean begins(CommandLine line) {
        if (!line.name().equals(name())) {
            return false;
        }
        var words = WORD.matcher(line.arguments());
        return fixed.stream().skip(1).allMatch(word -> words.find() && word.equalsIgnoreCase(words.group()));
    }

    /** The arguments, if the whole line has this form. */
    public Optional<Arguments> match(CommandLine line) {
        if (!begins(line)) {
            return Optional.empty();
        }
        var words =
                WORD.matcher(line.arguments()).results().skip(fixed.size() - 1L).toList();
        var values = new HashMap<String, String>();
        int next = 0;
        for (var slot : slots) {
            if (next < words.size()) {
                int last = slot.repeats() ? words.size() - 1 : next;
                values.put(
                        slot.name(),
                        line.arguments()
                                .substring(
                                        words.get(next).start(), words.get(last).end()));
                next = last + 1;
            } else if (slot.required()) {
                return Optional.empty();
            } else {
                values.put(slot.name(), "");
            }
        }
        return next == words.size() ? Optional.of(new Arguments(values)) : Optional.empty();
    }

    static List<String> words(String text) {
        return WORD.matcher(text).results().map(word -> word.group()).toList();
    }

    @Override
    public String toString() {
        return Stream.concat(Stream.of(prefix()), slots.stream().map(Slot::usage))
                .collect(Collectors.joining(" "));
    }
}
