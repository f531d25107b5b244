package dev.bowsprit.plugins.review.lgtm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Delivery;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import dev.bowsprit.sandbox.Webhooks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An lgtm belongs to the code that it was written for, however webhooks arrive. */
class ReviewedCodeTest {
    private static final String REMOVED =
            "The code has changed since it was reviewed, so I removed `lgtm`. A reviewer can `/lgtm` again.";

    /** A head that no webhook has told of yet makes Bowsprit wait a moment for that webhook. */
    private static final Duration WAIT_FOR_THE_PUSH = Duration.ofSeconds(5);

    @RegisterExtension
    final Story story = Story.withPlugins("lgtm");

    final Webhooks webhooks = story.github().webhooks();
    final Person alice = story.member("alice");
    final Person bob = story.member("bob");

    @Test
    void aPushRemovesTheLabelWithANoticeThatTheNextLgtmDeletes() {
        var pr = reviewedPullRequest();

        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.botComments()).containsExactly(REMOVED);

        bob.comments(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly("lgtm");
        assertThat(pr.botComments()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"late", "reversed", "without the push"})
    void anLgtmThatIsHandledAfterAPushIsRefused(String arrival) {
        var pr = alice.opensPullRequest("Retry uploads");

        var held = webhooks.drop(() -> {
            bob.comments(pr, "/lgtm");
            alice.pushes(pr);
        });
        var comment = named(held, "issue_comment.created");
        var push = named(held, "pull_request.synchronize");
        Map.of("late", List.of(comment, push), "reversed", List.of(push, comment))
                .getOrDefault(arrival, List.of(comment))
                .forEach(webhooks::redeliver);
        story.timePasses(WAIT_FOR_THE_PUSH);

        assertThat(pr.labelHistory()).isEmpty();
        assertThat(pr.replies())
                .singleElement()
                .asString()
                .endsWith("If " + pr.head() + " looks good, comment `/lgtm` again.");
    }

    @Test
    void aPushInTheSameSecondTakesTheLabelBackHoweverLateItIsHeardOf() {
        var pr = alice.opensPullRequest("Retry uploads");
        var held = webhooks.drop(() -> story.withinOneSecond(() -> {
            bob.comments(pr, "/lgtm");
            alice.pushes(pr);
        }));
        webhooks.redeliver(named(held, "issue_comment.created"));
        story.timePasses(WAIT_FOR_THE_PUSH);

        webhooks.redeliver(named(held, "pull_request.synchronize"));

        assertThat(pr.labelHistory()).containsExactly("+lgtm", "-lgtm");
        assertThat(pr.botComments()).singleElement().asString().startsWith("Nothing shows");
    }

    @Test
    void anEarlierPushThatIsHeardOfLateLeavesTheLabel() {
        var pr = alice.opensPullRequest("Retry uploads");
        var held = webhooks.drop(() -> alice.pushes(pr));
        bob.comments(pr, "/lgtm");
        story.timePasses(WAIT_FOR_THE_PUSH);

        held.forEach(webhooks::redeliver);

        assertThat(pr.labelHistory()).containsExactly("+lgtm");
    }

    @Test
    void theNoticeOfARemovalSurvivesAFailureToPostIt() {
        var pr = reviewedPullRequest();
        story.github().on("POST */comments").fails(502);

        alice.pushes(pr);
        story.timePasses(Duration.ofMinutes(1));

        assertThat(pr.labels()).isEmpty();
        assertThat(pr.botComments()).containsExactly(REMOVED);
    }

    @Test
    void aReviewOfAnEarlierCommitIsRefused() {
        var pr = alice.opensPullRequest("Retry uploads");
        var earlier = pr.head();
        alice.pushes(pr);

        bob.approvesCommit(pr, earlier, "/lgtm");

        assertThat(pr.labelHistory()).isEmpty();
        assertThat(pr.replies()).singleElement().asString().startsWith("@bob The code changed after your review");
    }

    @Test
    void aPushInTheSameSecondLeavesTheOrderInDoubt() {
        var pr = alice.opensPullRequest("Retry uploads");

        story.withinOneSecond(() -> webhooks.delay(() -> {
            bob.comments(pr, "/lgtm");
            alice.pushes(pr);
        }));
        story.timePasses(WAIT_FOR_THE_PUSH);

        assertThat(pr.labelHistory()).isEmpty();
        assertThat(pr.replies()).singleElement().asString().contains("I did not add `lgtm`");
    }

    @Test
    void aPushWhileTheLabelIsBeingWrittenRemovesIt() {
        var pr = alice.opensPullRequest("Retry uploads");
        story.github().on("POST */labels").isPrecededBy(() -> alice.pushes(pr));

        bob.comments(pr, "/lgtm");

        assertThat(pr.labelHistory()).containsExactly("+lgtm", "-lgtm");
    }

    @Test
    void theLateWebhookOfAnOldPushLeavesANewerLgtmAlone() {
        var pr = alice.opensPullRequest("Retry uploads");
        var push = webhooks.drop(() -> alice.pushes(pr));
        bob.approves(pr, "/lgtm");

        push.forEach(webhooks::redeliver);

        assertThat(pr.labelHistory()).containsExactly("+lgtm");
    }

    @Test
    void aPushThatWasNeverAnnouncedIsFoundAtTheNextEvent() {
        var pr = reviewedPullRequest();
        webhooks.drop(() -> alice.pushes(pr));

        alice.closes(pr);
        alice.reopens(pr);

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aFailedReadDuringAPushIsTriedAgain() {
        var pr = reviewedPullRequest();
        story.github().on("POST /graphql*").always().fails(502);
        alice.pushes(pr);

        story.github().recovers();
        story.timePasses(Duration.ofMinutes(5));

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aLabelSetByHandLastsUntilTheNextPush() {
        var pr = alice.opensPullRequest("Retry uploads");

        webhooks.delay(() -> {
            alice.pushes(pr);
            bob.labels(pr, "lgtm");
        });
        assertThat(pr.labelHistory()).containsExactly("+lgtm");

        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aLabelSetByHandBeforeAPushGoesEvenIfItIsHeardOfLast() {
        var pr = alice.opensPullRequest("Retry uploads");

        webhooks.reverse(() -> {
            bob.labels(pr, "lgtm");
            alice.pushes(pr);
        });

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aNewBaseKeepsTheLabelOnlyWhileTheDiffIsTheSame() {
        story.repo().createBranch("old").has("notes.txt", "unreviewed").createBranch("next");
        var pr = reviewedPullRequest();

        alice.retargets(pr, "next");
        assertThat(pr.labels()).containsExactly("lgtm");

        alice.retargets(pr, "old");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void equalFilesAndLineCountsDoNotShowThatTheDiffIsTheSame() {
        story.repo().has("rule.txt", "strict\n").createBranch("old").has("rule.txt", "lax\n");
        var pr = alice.opensPullRequest("Reword the rule", Edits.of("rule.txt", "laxer\n"));
        bob.comments(pr, "/lgtm");

        alice.retargets(pr, "old");

        assertThat(pr.labelHistory()).containsExactly("+lgtm", "-lgtm");
    }

    private Pull reviewedPullRequest() {
        var pr = alice.opensPullRequest("Retry uploads");
        bob.comments(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly("lgtm");
        return pr;
    }

    private static Delivery named(List<Delivery> deliveries, String name) {
        return deliveries.stream()
                .filter(delivery -> delivery.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
