package dev.bowsprit.plugins.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Comment;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Prow's notices go with the labels that they explain. */
class TakeoverTest {
    @RegisterExtension
    final Story story =
            Story.withPlugins("help", "release-note", "require-matching-label").alsoConfigure("""
            bowsprit: {previous_logins: [prow]}
            require_matching_label:
            - {org: acme, issues: true, regexp: ^kind/, missing_label: needs-kind, missing_comment: "Which kind?\\n"}
            - {org: acme, issues: true, regexp: ^sig/, missing_label: needs-sig}
            """);

    final Person alice = story.member("alice");
    final Person prow = story.member("prow");

    @Test
    void onAnIssue() {
        var issue = alice.opensIssue("Slow", "");
        prow.comments(issue, "@alice: \n\tThis request has been marked as needing help...");
        prow.comments(issue, "@alice: Which kind?\n\n<details></details>");
        prow.comments(issue, "@alice: Reopened this issue.");

        alice.labels(issue, "kind/bug", "sig/node");
        alice.comments(issue, "/remove-help");

        assertThat(issue.comments()).map(Comment::body).containsExactly("@alice: Reopened this issue.", "/remove-help");
    }

    @Test
    void onAPullRequest() {
        var pr = alice.opensPullRequest("Faster");
        prow.comments(pr, "Adding the \"do-not-merge/release-note-label-needed\" label because...");

        alice.editsDescription(pr, "```release-note\nNONE\n```");

        assertThat(pr.comments()).isEmpty();
    }
}
