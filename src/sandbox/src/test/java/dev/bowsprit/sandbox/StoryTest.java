package dev.bowsprit.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bowsprit.api.Notice;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StoryTest {
    @RegisterExtension
    final Story story = Story.of(new Parrot());

    final SandboxGitHub github = story.github();
    final Person alice = story.member("alice");

    @Test
    void anActionReturnsOnceBowspritHasResponded() {
        var pr = alice.opensPullRequest("Retry uploads");

        alice.comments(pr, "/perch");
        assertThat(pr.labels()).containsExactly("bird/perched");

        alice.comments(pr, "/fly");
        assertThat(pr.labelHistory()).containsExactly("+bird/perched", "-bird/perched");
    }

    @Test
    void repliesAndNoticesAreToldApartAndShownWithoutMarkers() {
        var issue = alice.opensIssue("Uploads fail", "/echo\n/pin");

        assertThat(issue.replies()).containsExactly("@alice Uploads fail");
        assertThat(issue.notice(Notice.named("parrot.title"))).contains("Uploads fail");
        assertThat(issue.botComments()).hasSize(2);
    }

    @Test
    void requestsAreCounted() {
        var pr = alice.opensPullRequest("Retry uploads");

        assertThat(github.costOf(() -> alice.comments(pr, "Nice."))).isEmpty();
        assertThat(github.costOf(() -> alice.comments(pr, "/perch")))
                .containsExactly("POST /repos/acme/widgets/issues/1/labels");
    }

    @Test
    void passingTimeRunsRetries() {
        var pr = alice.opensPullRequest("Retry uploads");
        github.on("POST */labels").times(3).fails(502);

        alice.comments(pr, "/perch");
        assertThat(pr.labels()).isEmpty();
        assertThat(story.retriesWaiting()).isOne();

        story.timePasses(Duration.ofMinutes(5));
        assertThat(pr.labels()).containsExactly("bird/perched");
    }

    @Test
    void aRestartKeepsTheDatabaseAndLosesTheWebhooksInBetween() {
        var pr = alice.opensPullRequest("Retry uploads");
        github.on("POST */labels").fails(502);
        alice.comments(pr, "/perch");

        story.botStops();
        alice.comments(pr, "/echo");
        story.botStarts();
        story.timePasses(Duration.ofSeconds(10));

        assertThat(pr.labels()).containsExactly("bird/perched");
        assertThat(github.webhooks().answerTo(github.webhooks().last())).isEmpty();
    }

    @Test
    void bowspritCanBeStoppedInTheMiddleOfAWrite() {
        var pr = alice.opensPullRequest("Retry uploads");
        var pause = github.on("POST */comments").pausesAfterTakingEffect();

        story.withoutWaiting(() -> alice.comments(pr, "/echo"));
        pause.awaitRequest();
        story.botRestarts();
        pause.release();
        story.timePasses(Duration.ofMinutes(1));

        assertThat(pr.replies()).containsExactly("@alice Retry uploads");
    }

    @Test
    void peopleCanActWhileARequestIsOnItsWay() {
        var pr = alice.opensPullRequest("Retry uploads");
        github.on("POST /graphql Item").isPrecededBy(() -> alice.retitles(pr, "Too late"));

        alice.comments(pr, "/echo");

        assertThat(pr.replies()).containsExactly("@alice Too late");
    }

    @Test
    void readsCanBeStale() {
        var pr = alice.opensPullRequest("Old");
        github.servesStale(pr);
        alice.retitles(pr, "New");

        alice.comments(pr, "/echo");
        github.servesFresh(pr);
        alice.comments(pr, "/echo");

        assertThat(pr.replies()).containsExactly("@alice Old", "@alice New");
    }

    @Test
    void theConfigurationCanChangeWhileBowspritRuns() {
        var pr = alice.opensPullRequest("Retry uploads");

        story.configure("plugins: {}");
        alice.comments(pr, "/perch");

        assertThat(pr.labels()).isEmpty();
        assertThatThrownBy(() -> story.configure("plugins: [")).hasMessageContaining("plugins.yaml");
    }

    @Test
    void aDryRunWritesNothing() {
        story.dryRun();

        alice.comments(alice.opensPullRequest("Retry uploads"), "/perch\n/echo");

        assertThat(github.requests("POST /graphql Item")).isNotEmpty();
        assertThat(github.writes()).isEmpty();
    }

    @Test
    void bowspritCanBeAnAppWhoseTokensExpire() {
        story.asApp();
        var pr = alice.opensPullRequest("Retry uploads");

        alice.comments(pr, "/pin");
        story.timePasses(Duration.ofHours(2));
        alice.comments(pr, "/echo");

        assertThat(pr.comments())
                .filteredOn(Comment::isByBot)
                .extracting(Comment::author)
                .containsExactly("bowsprit[bot]", "bowsprit[bot]");
        assertThat(github.requests("*/access_tokens")).hasSize(2);
    }

    @Test
    void actionsTakeTimeUnlessTheyShareASecond() {
        var pr = alice.opensPullRequest("Retry uploads");
        var before = story.clock().instant();

        story.withinOneSecond(() -> {
            alice.pushes(pr);
            alice.comments(pr, "Done.");
        });
        alice.comments(pr, "Really.");

        assertThat(story.clock().instant()).isEqualTo(before.plusSeconds(4));
    }

    @Test
    void parkedWorkFailsTheStory() {
        var other = Story.of(new Parrot());
        other.github().on("POST */labels").always().fails(422);
        other.member("bob").opensIssue("Uploads fail", "/perch");
        other.timePasses(Duration.ofMinutes(10));

        assertThatThrownBy(other::close).hasMessageContaining("parked");
    }
}
