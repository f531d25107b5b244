package dev.bowsprit.plugins.review.owners;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OwnersLabelTest {
    @RegisterExtension
    final Story story = Story.withPlugins("owners-label").catchesUpEvery(Duration.ofMinutes(5));

    final Person alice = story.member("alice");

    @BeforeEach
    void areas() {
        story.repo()
                .createLabels("area/core", "area/docs", "lgtm")
                .has("core/OWNERS", "labels: [Area/Core, area/undefined, lgtm]")
                .has("core/a.txt", "The rules.\n")
                .has("docs/OWNERS", "labels: [area/docs]");
    }

    @Test
    void bothEndsOfARenameGiveTheirDefinedAndAllowedLabelsInOneRequest() {
        var pr = alice.opensPullRequest("Move", Edits.none().renaming("core/a.txt", "docs/a.txt"));

        assertThat(pr.labels()).containsExactly("area/core", "area/docs");
        assertThat(story.github().writes()).hasSize(1);
    }

    @Test
    void aLabelThatIsTakenOffStaysOffUntilThePush() {
        var pr = alice.opensPullRequest("Explain", Edits.of("docs/b.txt", "b"));
        alice.unlabels(pr, "area/docs");
        story.timePasses(Duration.ofMinutes(11));
        assertThat(pr.labels()).isEmpty();

        alice.pushes(pr);
        assertThat(pr.labels()).containsExactly("area/docs");
    }

    @Test
    void anEmptyDenylistDeniesNothing() {
        story.alsoConfigure("owners: {labels_denylist: []}");

        assertThat(alice.opensPullRequest("Mend", Edits.of("core/b.txt", "b")).labels())
                .contains("lgtm");
    }
}
