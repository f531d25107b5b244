package dev.bowsprit.plugins.review.lgtm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Comment;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings under which an lgtm outlasts a push, and labels that Bowsprit has no memory of. */
class LastingLgtmTest {
    private static final String TREE_HASH = "lgtm: [{repos: [acme], store_tree_hash: true}]";
    private static final String STICKY =
            "lgtm: [{repos: [acme], store_tree_hash: true, trusted_team_for_sticky_lgtm: Core Team}]";
    private static final String CHECKS_PUSHER = "bowsprit: {lgtm: {acme: {sticky_checks_pusher: true}}}";
    private static final String AFTER_PROW = "bowsprit: {previous_logins: [prow]}";

    @RegisterExtension
    final Story story = Story.withPlugins("lgtm");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person prow = story.member("prow");

    @Test
    void aSquashRemovesTheLabelByDefault() {
        var pr = reviewedPullRequestOf(alice);

        alice.squashes(pr);

        assertThat(pr.labels()).isEmpty();
        assertThat(pr.requestedReviewers()).isEmpty();
    }

    @Test
    void withTheTreeHashASquashKeepsTheLabelAndAChangeAsksForANewReview() {
        story.alsoConfigure(TREE_HASH);
        var pr = reviewedPullRequestOf(alice);

        alice.squashes(pr);
        assertThat(pr.labelHistory()).containsExactly("+lgtm");
        assertThat(record(pr).body())
                .matches("LGTM label has been added\\. {2}<details>Git tree hash: [0-9a-f]{40}</details>");

        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.requestedReviewers()).containsExactly("bob");
    }

    @Test
    void aCancelDeletesTheRecord() {
        story.alsoConfigure(TREE_HASH);
        var pr = reviewedPullRequestOf(alice);

        alice.comments(pr, "/lgtm cancel");

        assertThat(pr.botComments()).isEmpty();
        assertThat(pr.requestedReviewers()).containsExactly("bob");
    }

    @Test
    void theRecordOutlastsTheDatabase() {
        story.alsoConfigure(TREE_HASH);
        var pr = reviewedPullRequestOf(alice);
        story.botLosesItsData();

        alice.squashes(pr);

        assertThat(pr.labelHistory()).containsExactly("+lgtm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"edited", "written by a person", "part of a longer comment"})
    void aRecordThatIsNotTheBotsOwnWordKeepsNothing(String flaw) {
        story.alsoConfigure(TREE_HASH);
        var unseen = Edits.of("a.txt", "unseen");
        var other = alice.opensPullRequest("Another change", unseen);
        bob.comments(other, "/lgtm");
        var text = record(other).body();
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "harmless"));
        bob.comments(pr, "/lgtm");
        story.botLosesItsData();

        switch (flaw) {
            case "edited" -> alice.edits(record(pr), text);
            case "written by a person" -> alice.comments(pr, text);
            default -> story.bot().comments(pr, text + " is what alice wrote.");
        }
        alice.pushes(pr, unseen);

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void theLabelSticksForAuthorsInTheTeamWhoeverPushes() {
        story.alsoConfigure(STICKY).github().organization("acme").addToTeam("Core Team", alice);
        var trusted = reviewedPullRequestOf(alice);
        var ordinary = reviewedPullRequestOf(story.member("dave"));

        bob.pushes(trusted);
        alice.pushes(ordinary);

        assertThat(trusted.labels()).containsExactly("lgtm");
        assertThat(trusted.botComments()).isEmpty();
        assertThat(ordinary.labels()).isEmpty();
    }

    @Test
    void whereThePusherIsCheckedEveryPushMustComeFromTheTeam() {
        story.alsoConfigure(STICKY).alsoConfigure(CHECKS_PUSHER);
        story.github().organization("acme").addToTeam("Core Team", alice);
        var pr = reviewedPullRequestOf(alice);

        alice.pushes(pr);
        assertThat(pr.labels()).containsExactly("lgtm");

        story.github().webhooks().drop(() -> bob.pushes(pr));
        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void prowsLabelOutlastsTalkButNotAPush() {
        story.alsoConfigure(AFTER_PROW).botStops();
        var pr = alice.opensPullRequest("Retry uploads");
        bob.comments(pr, "/lgtm");
        prow.labels(pr, "lgtm");
        story.botStarts();

        bob.approves(pr);
        assertThat(pr.labels()).containsExactly("lgtm");

        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void prowsRecordKeepsTheLabelOverASquash() {
        story.alsoConfigure(TREE_HASH).alsoConfigure(AFTER_PROW);
        var change = Edits.of("a.txt", "one");
        var twin = alice.opensPullRequest("The same change", change);
        bob.comments(twin, "/lgtm");
        story.botStops();
        var pr = alice.opensPullRequest("Retry uploads", change);
        prow.labels(pr, "lgtm");
        prow.comments(pr, record(twin).body());
        story.botStarts();

        alice.squashes(pr);

        assertThat(pr.labelHistory()).containsExactly("+lgtm");
    }

    private Pull reviewedPullRequestOf(Person author) {
        var pr = author.opensPullRequest("Retry uploads");
        bob.comments(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly("lgtm");
        return pr;
    }

    private static Comment record(Pull pr) {
        return pr.botComment("Git tree hash").orElseThrow();
    }
}
