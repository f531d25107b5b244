package dev.bowsprit.app;

import static dev.bowsprit.app.GeneratedPage.code;
import static dev.bowsprit.app.GeneratedPage.row;
import static dev.bowsprit.app.GeneratedPage.table;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps docs/reference/flags.md equal to what the command line declares. */
class FlagsPageTest {
    private static final String INTRODUCTION = """
            # Flags

            <!-- Generated from the command line's declarations: mvn test -Dtest=FlagsPageTest -Dregenerate -->

            Every command also takes `--help` and `--version`.

            For `serve` and `doctor`, a flag has one dash or two, and its value follows `=` or a space. Each flag can also be set
            by a variable: `BOWSPRIT_` and the name in capitals, with `_` for `-` and `.`. The command line wins over the variable.
            A flag that repeats also takes a list with commas. Durations look like `90s` or `1h30m`.
            """;

    private final CommandLine bowsprit = Main.commandLine();

    // Parsing a command's arguments is what adds the plugins' flags to it.
    private final CommandSpec serve = bowsprit.parseArgs("serve").subcommand().commandSpec();

    @Test
    void thePageIsCurrent() throws IOException {
        GeneratedPage.assertCurrent(
                "flags.md", INTRODUCTION + commands().map(this::section).collect(joining()));
    }

    @Test
    void everyFlagHasADescription() {
        assertThat(commands().flatMap(FlagsPageTest::shownArguments))
                .isNotEmpty()
                .allSatisfy(flag -> assertThat(meaning(flag)).as(spelling(flag)).isNotBlank());
    }

    private Stream<CommandSpec> commands() {
        List.of("doctor", "demo", "check-config", "plan").forEach(bowsprit::parseArgs);
        return bowsprit.getSubcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(command ->
                        !command.helpCommand() && !command.usageMessage().hidden());
    }

    private String section(CommandSpec command) {
        List<ArgSpec> shared = command.name().equals(serve.name())
                ? List.of()
                : shownArguments(command).filter(this::isAlsoOfServe).toList();
        var rows = shownArguments(command)
                .filter(not(shared::contains))
                .map(flag -> row(spelling(flag), meaning(flag) + defaultOf(flag)));
        return "\n## " + command.name() + "\n\n"
                + String.join(" ", command.usageMessage().description()) + "\n"
                + sentenceOn(shared)
                + table(rows.toList(), "Flag", "Meaning")
                + (command.name().equals(serve.name()) ? ignoredFlags() : "");
    }

    private String sentenceOn(List<ArgSpec> shared) {
        if (shared.isEmpty()) {
            return "";
        }
        return shared.size() == shownArguments(serve).count()
                ? "\nIt takes every flag of [`serve`](#serve).\n"
                : "\nIt shares these flags with [`serve`](#serve): " + namesOf(shared.stream()) + ".\n";
    }

    private String ignoredFlags() {
        return "\nThese flags of Prow's `hook` are accepted with a warning, and have no effect: "
                + namesOf(serve.options().stream().filter(OptionSpec::hidden)) + ".\n";
    }

    private boolean isAlsoOfServe(ArgSpec flag) {
        return shownArguments(serve)
                .anyMatch(other ->
                        spelling(other).equals(spelling(flag)) && meaning(other).equals(meaning(flag)));
    }

    private static Stream<ArgSpec> shownArguments(CommandSpec command) {
        return command.args().stream()
                .filter(not(ArgSpec::hidden))
                .filter(flag -> !(flag instanceof OptionSpec option && (option.usageHelp() || option.versionHelp())));
    }

    private static String namesOf(Stream<? extends ArgSpec> flags) {
        return flags.map(flag -> code(((OptionSpec) flag).longestName())).collect(joining(", "));
    }

    private static String spelling(ArgSpec flag) {
        if (!(flag instanceof OptionSpec option)) {
            return code(flag.paramLabel());
        }
        var value = option.arity().min() == 0 ? "" : " " + option.paramLabel();
        return Arrays.stream(option.names()).map(name -> code(name + value)).collect(joining("<br>"));
    }

    /** A sentence that gives the default, unless there is none or the description has it. */
    private static String defaultOf(ArgSpec flag) {
        Object value = flag.defaultValue() != null ? flag.defaultValue() : flag.initialValue();
        var text = value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : String.valueOf(value);
        boolean isPlain =
                value instanceof String || value instanceof Number || value instanceof Path || value instanceof Enum;
        return isPlain && !text.isEmpty() && !meaning(flag).contains("Default:") ? " Default: " + code(text) + "." : "";
    }

    private static String meaning(ArgSpec flag) {
        return String.join(" ", flag.description());
    }
}
