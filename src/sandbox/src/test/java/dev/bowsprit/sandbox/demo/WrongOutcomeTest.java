package dev.bowsprit.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class WrongOutcomeTest {
    @Test
    void aWrongOutcomeEndsTheStoryAndFailsIt() {
        var out = new StringWriter();

        // This module has no plugins, so nothing answers.
        try (var demo = new Demo(
                new Terminal(new PrintWriter(out), false), List.of(new ReviewChapter(), new RetestChapter()), 0)) {
            assertThat(demo.play()).isFalse();
        }

        assertThat(out.toString())
                .contains("alice opens", "WRONG: it is not so that Bowsprit says whose approval is needed")
                .doesNotContain("Retest");
    }
}
