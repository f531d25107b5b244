package dev.bowsprit.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.core.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps docs/commands.md equal to what the plugins declare. With {@code -Dregenerate} it rewrites the page. */
class CommandsPageTest {
    private static final Path PAGE = Path.of("../../docs/commands.md");

    private static final String INTRODUCTION = """
            # Commands

            <!-- Generated from the plugins' declarations: mvn test -Dtest=CommandsPageTest -Dregenerate -->

            A command stands on a line of its own, from the first column, in a comment, a review, an inline comment or the
            description of a new issue or pull request. Letter case does not matter. `<name>` is needed, `[name]` is
            optional, and `...` takes the rest of the line.

            - Commands run from top to bottom, once. Editing or deleting a post does not run or undo them.
            - Nothing runs in a code block, in a line quoted with `>`, or in text that Bowsprit wrote.
            - Most commands succeed silently. One reply answers all that were refused, malformed or one letter off.
            - A command that no plugin of the repository has gets no answer, since it may be another bot's.
            - A post may have 100 commands. With more, none runs.
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        var page = INTRODUCTION
                + Plugins.installed().stream().map(CommandsPageTest::section).collect(Collectors.joining());
        if (System.getProperty("regenerate") != null) {
            Files.writeString(PAGE, page);
        }

        assertThat(PAGE).content(UTF_8).isEqualToNormalizingNewlines(page);
    }

    @Test
    void everyCommandHasHelp() {
        assertThat(Plugins.installed())
                .flatMap(plugin -> plugin.declared(Command.class))
                .isNotEmpty()
                .allSatisfy(command ->
                        assertThat(command.help()).as("%s", command.forms()).endsWith("."));
    }

    private static String section(PluginSpec plugin) {
        var commands = plugin.declared(Command.class).stream()
                .map(command -> row(
                        spellings(command),
                        command.help(),
                        command.who().description(),
                        command.where().description()));
        var labels = plugin.declared(Declaration.LabelMeaning.class).stream()
                .map(label -> row("`" + label.label() + "`", label.meaning()));
        return "\n## " + plugin.name() + "\n\n" + plugin.summary() + "\n"
                + table(commands.toList(), "Command", "Effect", "Who", "Where")
                + table(labels.toList(), "Label", "Meaning");
    }

    private static String spellings(Command command) {
        return command.forms().stream().map(form -> "`" + form + "`").collect(Collectors.joining("<br>"));
    }

    private static String table(List<String> rows, String... headings) {
        return rows.isEmpty()
                ? ""
                : "\n" + row(headings) + "|---".repeat(headings.length) + "|\n" + String.join("", rows);
    }

    private static String row(String... cells) {
        return Arrays.stream(cells).map(Markdown::cell).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
