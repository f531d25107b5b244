package dev.bowsprit.api;

/**
 * A line that looks like a command, and is in neither a code block nor a quotation.
 *
 * @param name the first word in lower case, without its slash
 * @param arguments the rest of the line, trimmed
 * @param hidden whether it stands in an HTML comment
 */
public record CommandLine(String name, String arguments, boolean hidden) {
    public CommandLine(String name, String arguments) {
        this(name, arguments, false);
    }
}
