package dev.bowsprit.plugins.triage.fun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HeartTest {
    @RegisterExtension
    final Story story =
            Story.withPlugins("heart", "shrug").alsoConfigure("heart: {adorees: [Carol], commentregexp: shipped}\n");

    private final Person alice = story.member("alice");
    private final Person carol = story.member("carol");

    @Test
    void matchingCommentsOfTheAdoredOnPullRequestsAreCheered() {
        var pr = alice.opensPullRequest("Faster");

        assertThat(carol.comments(pr, "It shipped.").reactions()).hasSize(1);
        assertThat(carol.comments(pr, "Not yet.").reactions()).isEmpty();
        assertThat(alice.comments(pr, "It shipped.").reactions()).isEmpty();
        assertThat(carol.comments(alice.opensIssue("Slow", ""), "It shipped.").reactions())
                .isEmpty();
        assertThat(pr.reactions()).isEmpty();
    }

    @Test
    void soIsANewOwner() {
        var pr = alice.opensPullRequest("Welcome carol", Edits.of("net/OWNERS", "approvers: [carol]\n"));

        assertThat(pr.reactions()).hasSize(1);
    }

    @Test
    void aShrugComesAndGoes() {
        var issue = alice.opensIssue("Slow", "/shrug");
        assertThat(issue.labels()).containsExactly("¯\\_(ツ)_/¯");

        alice.comments(issue, "/unshrug");
        assertThat(issue.labels()).isEmpty();
    }
}
