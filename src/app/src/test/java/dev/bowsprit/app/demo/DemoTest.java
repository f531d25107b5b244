package dev.bowsprit.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.demo.Demo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Here, where all plugins are on the class path, the story has every outcome that it expects. */
class DemoTest {
    private final StringWriter out = new StringWriter();

    @Test
    void theStoryPlaysToItsEnd() {
        int exit =
                new CommandLine(new DemoCommand()).setOut(new PrintWriter(out)).execute("--exit");

        assertThat(exit).as(out.toString()).isZero();
        assertThat(out.toString())
                .containsSubsequence("/hold", "/lgtm", "/approve", "/retest", "merges it", "[release-1.2]", "<<<<<<<")
                .doesNotContain("Your turn");
    }

    @Test
    void aVisitorCanCommentAsAnyone() throws IOException {
        try (var demo = new Demo(new PrintWriter(out), false)) {
            demo.play();
            demo.takeComments(new BufferedReader(new StringReader("/hold\n\ndana: /approve\n")));
        }

        assertThat(out.toString())
                .containsSubsequence(
                        "Your turn", "bob", "adds the label do-not-merge/hold", "dana", "adds the label approved");
    }
}
