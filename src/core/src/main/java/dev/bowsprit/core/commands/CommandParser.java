package dev.bowsprit.core.commands;

import dev.bowsprit.api.CommandLine;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one parser. A command starts with a slash in the first column, outside code and quotations. */
public final class CommandParser {
    /** GitHub's own limit on a comment is a quarter of this. */
    private static final int MAX_TEXT = 262_144;

    private static final Pattern COMMAND =
            Pattern.compile("/([A-Za-z][A-Za-z0-9-]{0,63})(?:[\\s\\p{Z}]++(.*))?", Pattern.DOTALL);

    private CommandParser() {}

    /** The commands from top to bottom. A text too long to have come from GitHub has none. */
    public static List<CommandLine> parse(String text) {
        var markdown = text.startsWith("\uFEFF") ? text.substring(1) : text;
        if (markdown.length() > MAX_TEXT || markdown.lines().noneMatch(line -> line.startsWith("/"))) {
            return List.of();
        }
        var inert = InertLines.of(markdown);
        var lines = markdown.lines().toList();
        return IntStream.range(0, lines.size())
                .filter(index -> !inert.get(index))
                .mapToObj(index -> COMMAND.matcher(lines.get(index)))
                .filter(Matcher::matches)
                .map(CommandParser::commandLine)
                .toList();
    }

    private static CommandLine commandLine(Matcher command) {
        var arguments = Objects.requireNonNullElse(command.group(2), "");
        return new CommandLine(command.group(1).toLowerCase(Locale.ROOT), arguments.strip());
    }
}
