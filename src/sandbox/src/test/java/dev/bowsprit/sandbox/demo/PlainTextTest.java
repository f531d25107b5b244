package dev.bowsprit.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void proseLosesItsMarkupAndCodeKeepsIt() {
        var comment = """
                <!-- bowsprit:status -->
                <details><summary>**Conflict** in [a\\_b](http://example.com/a)</summary>

                ```
                char **argv;
                ```
                </details>
                """;

        assertThat(PlainText.linesOf(comment)).containsExactly("Conflict in a_b", "    char **argv;");
    }
}
