package dev.bowsprit.plugins.review.invalidcommitmsg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InvalidCommitMessageTest {
    @RegisterExtension
    final Story story = Story.withPlugins("invalidcommitmsg");

    final Person alice = story.member("alice");

    @Test
    void oneNoticeNamesEachFault() {
        var pr = alice.opensPullRequest(
                "Retry, closes #12", commit("Retry @all\n\nFixes: #12"), commit("See #12"), commit("squash! Retry"));

        assertThat(pr.botComment("the title").orElseThrow().body())
                .startsWith("<!-- [prow:invalid-commit-message] -->\n")
                .contains("`Retry @all`", "`squash! Retry`")
                .doesNotContain("See #12");
    }

    @Test
    void aNewTitleIsCheckedButTheDescriptionIsNot() {
        var pr = alice.opens(NewPull.titled("Retry").describedAs("Fixes #12"));
        assertThat(pr.labels()).isEmpty();

        alice.retitles(pr, "Fix #12");
        assertThat(pr.labels()).containsExactly("do-not-merge/invalid-commit-message");

        alice.retitles(pr, "Retry");
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void aCheckCanBeTurnedOff() {
        story.alsoConfigure("invalid_commit_msg: [{repos: [acme], checks: [{name: fixupPrefix, disabled: true}]}]");

        assertThat(alice.opensPullRequest("Retry", commit("fixup! Retry")).labels())
                .isEmpty();
        assertThat(alice.opensPullRequest("Retry", commit("Fix #1")).labels()).hasSize(1);
    }

    private static Edits commit(String message) {
        return Edits.of("a.txt", message).withMessage(message);
    }
}
