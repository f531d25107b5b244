package dev.bowsprit.app.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was public can stop being so without a word from GitHub. */
class HidingTest {
    @Test
    void anOldSightingOfABugAndARepositoryHiddenFromDeckAreWithheld(@TempDir Path folder) throws IOException {
        try (var harbour = new Harbour(folder)) {
            var board = "/api/backports/acme/widgets";
            assertThat(harbour.anonymous().text(board)).contains("show_bug");

            harbour.story.timePasses(Duration.ofHours(26));
            harbour.alice.comments(harbour.hostile, "Still public.");
            assertThat(harbour.anonymous().text(board)).doesNotContain("show_bug");
            assertThat(harbour.admin().text(board)).contains("show_bug");

            harbour.story.prowConfig("deck: {hidden_repos: [ACME]}");
            assertThat(harbour.anonymous().status(board)).isEqualTo(404);
            assertThat(harbour.admin().status(board)).isEqualTo(200);
        }
    }
}
