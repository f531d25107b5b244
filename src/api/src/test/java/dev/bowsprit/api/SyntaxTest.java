package dev.bowsprit.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /pick <branch> [next...] | a           | branch | a
            /pick <branch> [next...] | a           | next   | ''
            /pick <branch> [next...] | a b   c     | next   | b   c
            /pick cancel <branch>    | CANCEL Rel  | branch | Rel
            /pick cancel <branch>    | cancel\u00a0a | branch | a
            """)
    void fillsPlaceholders(String usage, String arguments, String placeholder, String value) {
        var match = Syntax.of(usage).match(new CommandLine("pick", arguments));

        assertThat(match.orElseThrow().text(placeholder)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /pick <branch>           | ''
            /pick <branch>           | a b
            /pick                    | thanks
            /pick cancel [reason...] | cancellation
            /other                   | ''
            """)
    void fitsWholeLinesOnly(String usage, String arguments) {
        assertThat(Syntax.of(usage).match(new CommandLine("pick", arguments))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pick", "/Pick", "/pick <a...> <b>", "/pick <a> word", "/pick <a"})
    void refusesWrongNotation(String usage) {
        assertThatIllegalArgumentException().isThrownBy(() -> Syntax.of(usage)).withMessageContaining(usage);
    }

    @Test
    void anAliasTakesTheSameArguments() {
        var command = Command.syntax("/hold cancel [reason...]").aliases("/unhold");

        assertThat(command.match(new CommandLine("unhold", "it works"))
                        .orElseThrow()
                        .words("reason"))
                .containsExactly("it", "works");
    }

    @Test
    void aCommandWithoutAHandlerCannotBeDeclared() {
        assertThatThrownBy(() -> PluginSpec.named("idle", "Does nothing.").command(Command.syntax("/idle")))
                .hasMessageContaining("runs(...)");
    }
}
