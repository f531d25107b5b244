package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Pull;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A branch that requires GitHub's own merge queue. */
class GitHubQueueTest extends PoolStory {
    GitHubQueueTest() {
        repo.requireMergeQueue("main");
        repo.addCollaborator(alice, "write");
    }

    @Test
    void aPullRequestIsInTheQueueForAsLongAsItIsReady() {
        repo.requireChecks("main", "tide");
        var pr = reviewed(open());
        assertThat(tideOf(pr)).isEqualTo("SUCCESS In GitHub's merge queue.");
        assertThat(tideOfGroup(pr)).isEqualTo("SUCCESS Ready to merge.");

        bob.labels(pr, HOLD);
        assertThat(pr.mergeGroup()).isEmpty();
        bob.unlabels(pr, HOLD);
        assertThat(pr.mergeGroup()).isPresent();

        var blocker = blocker("The build is broken");
        assertThat(pr.mergeGroup()).isEmpty();
        bob.closes(blocker);
        assertThat(pr.mergeGroup()).isPresent();
        assertThat(pr.replies()).isEmpty();
        assertThat(github.requests(MERGE)).isEmpty();
    }

    @Test
    void aRemovalEjectsOnceThoughNoWebhookTellsOfIt() {
        var pr = reviewed(open());
        github.webhooks().hold();
        bob.setsStatus(repo, pr.mergeGroup().orElseThrow(), Status.of("build", Status.State.FAILURE, "No."));
        bob.dequeues(pr, "failed_checks");
        story.timePasses(ONE_SYNC.multipliedBy(3));

        assertThat(pr.mergeGroup()).isEmpty();
        assertThat(tideOf(pr)).startsWith("PENDING Not mergeable. Ejected: GitHub removed it (its checks failed).");
        assertThat(pr.replies()).singleElement().asString().contains("- `build` failed");

        bob.enqueues(pr);
        story.timePasses(ONE_SYNC);
        assertThat(tideOfGroup(pr)).isEqualTo("SUCCESS Ready to merge.");
    }

    @Test
    void oneThatWasNeverReadyIsLeftToItsGroupAndFailsThoseBehind() {
        var unreviewed = open();
        bob.enqueues(unreviewed);
        var next = reviewed(open());
        story.timePasses(A_MOMENT);
        assertThat(List.of(tideOfGroup(unreviewed), tideOfGroup(next)))
                .containsOnly("FAILURE #1 is not ready to merge.");

        bob.dequeues(unreviewed, "failed_checks");
        assertThat(tideOfGroup(next)).isEqualTo("SUCCESS Ready to merge.");
        assertThat(unreviewed.replies()).isEmpty();
    }

    @Test
    void jobsRunOnGroupsAndAHoldWhoseWebhookWasLostStillCounts() {
        var ci = new ScriptedCi();
        story.install(ci).configure("plugins: {acme: {plugins: [scripted]}}\n");
        var first = reviewed(open());
        var second = reviewed(open());
        assertThat(ci.started()).as("retests").isEmpty();
        assertThat(ci.running()).containsExactly(List.of(1), List.of(1, 2));
        assertThat(tideOfGroup(second)).isEqualTo("PENDING Testing: unit");

        ci.end(story, List.of(1, 2), false);
        assertThat(tideOfGroup(second)).isEqualTo("FAILURE Did not pass: unit");

        var group = first.mergeGroup().orElseThrow();
        github.webhooks().hold();
        bob.labels(first, HOLD);
        ci.end(story, List.of(1), true);
        story.timePasses(A_MOMENT);
        assertThat(first.mergeGroup()).isEmpty();
        assertThat(repo.statusHistory(group)).noneMatch(status -> status.state() == Status.State.SUCCESS);
    }

    @Test
    void aStrangersCodeIsEnqueuedOnlyOnAWritersWordForItsHead() {
        var oscar = story.outsider("oscar");
        var reader = story.outsider("rita");
        repo.addCollaborator(reader, "read");
        var pr = oscar.opensPullRequest("Tidy");
        bob.comments(pr, "/ok-to-test");
        oscar.pushes(pr);
        reader.approves(reviewed(pr));
        story.timePasses(ONE_SYNC);
        oscar.comments(pr, "/why");

        assertThat(pr.mergeGroup()).isEmpty();
        assertThat(tideOf(pr)).startsWith("PENDING Not mergeable. Needs /lgtm");
        assertThat(pr.replies()).singleElement().asString().contains("no writer has vouched for this head");

        bob.enqueues(pr);
        assertThat(tideOfGroup(pr)).as("a writer's own decision").isEqualTo("SUCCESS Ready to merge.");
        bob.dequeues(pr, "failed_checks");
        assertThat(tideOf(pr)).contains("Ejected");

        oscar.comments(pr, "/requeue");
        assertThat(pr.mergeGroup()).isEmpty();
        bob.comments(pr, "/ok-to-test");
        assertThat(pr.mergeGroup()).isPresent();
    }

    private String tideOfGroup(Pull pr) {
        var status = repo.status(pr.mergeGroup().orElseThrow(), "tide").orElseThrow();
        return status.state() + " " + status.description();
    }
}
