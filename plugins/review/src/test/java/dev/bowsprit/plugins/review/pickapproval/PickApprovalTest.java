package dev.bowsprit.plugins.review.pickapproval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PickApprovalTest {
    private static final String APPROVED = "cherry-pick-approved";
    private static final String BLOCKED = "do-not-merge/cherry-pick-not-approved";

    @RegisterExtension
    final Story story = Story.withPlugins("cherry-pick-unapproved", "cherry-pick-approved", "lgtm", "hold")
            .alsoConfigure("""
                    cherry_pick_unapproved: {comment: Ask the release crew.}
                    cherry_pick_approved:
                    - {org: acme, repo: widgets, approvers: [bob]}
                    - {org: acme, repo: widgets, approvers: [Carol], allow_missing_approved_label: true}
                    """);

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person carol = story.member("carol");

    @BeforeEach
    void branches() {
        story.repo().createBranch("release-1").createBranch("release-2");
    }

    @Test
    void onlyAReleaseBranchWaitsForTheLabel() {
        assertThat(alice.opensPullRequest("Ordinary").labels()).isEmpty();
        var pr = backport();
        assertThat(pr.botComments()).containsExactly("Ask the release crew.");

        carol.labels(pr, APPROVED);
        alice.pushes(pr);

        assertThat(pr.labels()).containsExactly(APPROVED);
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void anApprovalIsForOneBranch() {
        var pr = backport();
        carol.labels(pr, APPROVED);
        alice.retargets(pr, "release-2");
        assertThat(pr.labels()).containsExactly(BLOCKED);

        carol.labels(pr, APPROVED);
        alice.retargets(pr, "main");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void itCanBeForOneHead() {
        story.alsoConfigure("bowsprit: {cherry_pick_unapproved: {acme: {expire_on_push: true}}}");
        var pr = backport();
        carol.labels(pr, APPROVED);

        alice.pushes(pr);

        assertThat(pr.labels()).containsExactly(BLOCKED);
    }

    @Test
    void aListedReviewerGrantsItOnceEvenWithTheLgtmInTheSameReview() {
        var pr = backport();
        bob.approves(pr);
        assertThat(pr.botComments()).hasSize(1);

        carol.approves(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly(APPROVED, "lgtm");
        assertThat(pr.botComments()).isEmpty();

        bob.unlabels(pr, APPROVED);
        bob.setsStatus(pr, "unit", Status.State.SUCCESS);
        assertThat(pr.labels()).containsExactly(BLOCKED, "lgtm");
    }

    @Test
    void anApprovalSaysWhatItWaitsForAndTakesEffectByItself() {
        var pr = backport();
        bob.comments(pr, "/hold");
        bob.reportsCheck(pr, "unit", "failure");

        carol.approves(pr);
        assertThat(pr.botComment("carol has approved").orElseThrow().text())
                .contains("`lgtm` is missing", "`do-not-merge/hold`", "`unit` has failed");

        bob.comments(pr, "/lgtm\n/unhold");
        assertThat(pr.labels()).contains(BLOCKED);
        bob.reportsCheck(pr, "unit", "success");
        assertThat(pr.labels()).containsExactly(APPROVED, "lgtm");
        assertThat(pr.botComments()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a push", "a dismissal", "a request for changes"})
    void aWaitingApprovalEndsWith(String event) {
        var pr = backport();
        var review = carol.approves(pr);

        switch (event) {
            case "a push" -> alice.pushes(pr);
            case "a dismissal" -> bob.dismisses(review);
            default -> carol.requestsChanges(pr, "Not yet.");
        }
        bob.comments(pr, "/lgtm");

        assertThat(pr.labels()).containsExactly(BLOCKED, "lgtm");
        assertThat(pr.botComments()).containsExactly("Ask the release crew.");
    }

    @Test
    void aReviewOfEarlierCodeIsAnswered() {
        var pr = backport();
        var earlier = pr.head();
        alice.pushes(pr);

        carol.approvesCommit(pr, earlier, "");

        assertThat(pr.replies()).singleElement().asString().contains("not of the present code");
    }

    private Pull backport() {
        return alice.opens(NewPull.titled("Retry uploads").into("release-1"));
    }
}
