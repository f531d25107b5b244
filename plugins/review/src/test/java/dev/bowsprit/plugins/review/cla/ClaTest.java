package dev.bowsprit.plugins.review.cla;

import static dev.bowsprit.api.github.Status.State.ERROR;
import static dev.bowsprit.api.github.Status.State.FAILURE;
import static dev.bowsprit.api.github.Status.State.PENDING;
import static dev.bowsprit.api.github.Status.State.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClaTest {
    private static final String YES = "cncf-cla: yes";
    private static final String NO = "cncf-cla: no";

    @RegisterExtension
    final Story story = Story.withPlugins("cla");

    final Person alice = story.member("alice");
    final Person service = story.member("service");

    @Test
    void theLabelsFollowTheStatusOfThePresentHead() {
        var pr = alice.opensPullRequest("Retry uploads");
        service.setsStatus(pr, "EasyCLA", ERROR);
        assertThat(pr.labels()).containsExactly(NO);

        service.setsStatus(pr, "EasyCLA", SUCCESS);
        service.setsStatus(pr, "EasyCLA", PENDING);
        assertThat(pr.labels()).containsExactly(YES);

        alice.pushes(pr);
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void otherStatusesCostNothingAndCheckRunsDoNotCount() {
        var pr = alice.opensPullRequest("Retry uploads");
        assertThat(story.github().costOf(() -> service.setsStatus(pr, "unit", SUCCESS)))
                .isEmpty();

        service.reportsCheck(pr, "EasyCLA", "success");

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void theCommandFindsAStatusOfWhichNothingWasHeard() {
        story.alsoConfigure("bowsprit: {cla: {acme: {context: licence, unsigned_label: needs-licence}}}");
        var pr = alice.opensPullRequest("Retry uploads");
        story.github().webhooks().drop(() -> service.setsStatus(pr, "licence", FAILURE));

        alice.comments(pr, "/check-cla");

        assertThat(pr.labels()).containsExactly("needs-licence");
    }

    @Test
    void aLabelSetByHandLastsUntilThereIsAVerdict() {
        var pr = alice.opensPullRequest("Retry uploads");
        alice.labels(pr, YES);
        service.setsStatus(pr, "EasyCLA", PENDING);
        assertThat(pr.labels()).containsExactly(YES);

        service.setsStatus(pr, "EasyCLA", FAILURE);
        assertThat(pr.labels()).containsExactly(NO);
    }
}
