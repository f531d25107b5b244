package dev.bowsprit.plugins.jobs.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Run;
import dev.bowsprit.sandbox.Story;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OkToTestTest {
    private static final String WORKFLOWS = "triggers: [{repos: [acme], trigger_github_workflows: true}]";
    private static final String WAITING = "action_required";
    private static final String RUNNING = "in_progress";

    @RegisterExtension
    final Story story = Story.withPlugins("trigger");

    final Person bob = story.member("bob");
    final Person oscar = story.outsider("oscar");

    @Test
    void approvesTheWaitingRunsOfTheHead() {
        story.alsoConfigure(WORKFLOWS);
        var pr = oscar.opensPullRequest("Retry uploads");
        var earlier = pr.startsWorkflow("tests").awaitsApproval();
        oscar.pushes(pr);
        var current = pr.startsWorkflow("tests").awaitsApproval();

        bob.comments(pr, "/ok-to-test");

        assertThat(pr.labels()).containsExactly("ok-to-test");
        assertThat(List.of(earlier, current)).extracting(Run::state).containsExactly(WAITING, RUNNING);
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void theLabelDoesNotLetAStrangerApproveTheirNextPush() {
        story.alsoConfigure(WORKFLOWS);
        var pr = oscar.opensPullRequest("Retry uploads");
        bob.comments(pr, "/ok-to-test");
        oscar.pushes(pr);
        var run = pr.startsWorkflow("tests").awaitsApproval();

        oscar.comments(pr, "/ok-to-test\n/retest");

        assertThat(run.state()).isEqualTo(WAITING);
        assertThat(pr.replies()).singleElement().asString().startsWith("@oscar").contains("trusted users");
    }

    @Test
    void aCommandHandledAfterAPushApprovesNothing() {
        story.alsoConfigure(WORKFLOWS);
        var pr = oscar.opensPullRequest("Retry uploads");
        var command = story.github().webhooks().drop(() -> bob.comments(pr, "/ok-to-test"));
        oscar.pushes(pr);
        var run = pr.startsWorkflow("tests").awaitsApproval();

        command.forEach(story.github().webhooks()::redeliver);

        assertThat(run.state()).isEqualTo(WAITING);
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.replies())
                .containsExactly("@bob The code may have changed after your comment, so I approved nothing. If "
                        + pr.head() + " is safe to run, comment `/ok-to-test` again.");
    }

    @Test
    void aCommandHandledAfterItsCancelApprovesNothing() {
        story.alsoConfigure(WORKFLOWS);
        var pr = oscar.opensPullRequest("Retry uploads");
        var run = pr.startsWorkflow("tests").awaitsApproval();

        story.github().webhooks().reverse(() -> {
            bob.comments(pr, "/ok-to-test");
            bob.comments(pr, "/ok-to-test cancel");
        });

        assertThat(run.state()).isEqualTo(WAITING);
        assertThat(pr.labels()).containsExactly("needs-ok-to-test");
    }

    @Test
    void withoutTheSettingOnlyLabelsChange() {
        var pr = oscar.opensPullRequest("Retry uploads");
        var waiting = pr.startsWorkflow("tests").awaitsApproval();
        var failed = pr.startsWorkflow("lint").fails();

        bob.comments(pr, "/ok-to-test\n/retest");

        assertThat(pr.labels()).containsExactly("ok-to-test");
        assertThat(List.of(waiting, failed)).extracting(Run::state).containsExactly(WAITING, "failure");
        assertThat(pr.replies()).singleElement().asString().contains("turn on `trigger_github_workflows`");
    }

    @Test
    void whereIgnoredNeitherTheCommandNorTheLabelGivesTrust() {
        story.alsoConfigure("triggers: [{repos: [acme], trigger_github_workflows: true, ignore_ok_to_test: true}]");
        var pr = oscar.opensPullRequest("Retry uploads");
        var run = pr.startsWorkflow("tests").fails();

        bob.comments(pr, "/ok-to-test");
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.replies()).containsExactly("@bob `/ok-to-test` is turned off in this repository.");

        bob.labels(pr, "ok-to-test");
        oscar.comments(pr, "/retest");
        assertThat(run.attempt()).isEqualTo(1);
    }

    @Test
    void theTriggersEntrySaysWhoIsTrusted() {
        story.alsoConfigure("triggers: [{repos: [acme], only_org_members: true, trusted_apps: [helper]}]");
        var carol = story.collaborator("carol");
        var pr = oscar.opensPullRequest("Retry uploads");

        carol.comments(pr, "/ok-to-test");
        assertThat(pr.labels()).isEmpty();

        story.outsider("helper[bot]").comments(pr, "/ok-to-test");
        assertThat(pr.labels()).containsExactly("ok-to-test");
    }

    @Test
    void byDefaultANewPullRequestCostsNothing() {
        story.alsoConfigure(WORKFLOWS).botStarts();

        assertThat(story.github().costOf(() -> oscar.pushes(oscar.opensPullRequest("Retry uploads"))))
                .isEmpty();
    }

    @Test
    void strangersAreGreetedOnceWhereSoConfigured() {
        story.alsoConfigure("""
                triggers: [{repos: [acme], join_org_url: 'https://acme.example/join'}]
                bowsprit: {trigger: {acme: {greet_untrusted: true}}}
                """);
        assertThat(bob.opensPullRequest("Retry downloads").botComments()).isEmpty();

        var pr = oscar.opensPullRequest("Retry uploads");
        oscar.pushes(pr);
        assertThat(pr.labels()).containsExactly("needs-ok-to-test");
        assertThat(pr.botComments())
                .containsExactly("Thanks for the pull request, @oscar. Its tests wait until a trusted user has read it "
                        + "and commented `/ok-to-test`. To skip the wait next time, "
                        + "[join the organization](https://acme.example/join).");

        bob.labels(pr, "ok-to-test");
        assertThat(pr.labels()).containsExactly("ok-to-test");
    }

    @Test
    void trustEndsWithAPushWhereSoConfiguredEvenIfItsWebhookIsLost() {
        story.alsoConfigure(WORKFLOWS).alsoConfigure("bowsprit: {trigger: {acme: {trust_expires_on_push: true}}}");
        var pr = oscar.opensPullRequest("Retry uploads");
        var vouchedFor = pr.startsWorkflow("tests").fails();
        bob.comments(pr, "/ok-to-test");
        oscar.comments(pr, "/retest");
        assertThat(vouchedFor.attempt()).isEqualTo(2);

        var push = story.github().webhooks().drop(() -> oscar.pushes(pr));
        var unseen = pr.startsWorkflow("tests").fails();
        oscar.comments(pr, "/retest");
        assertThat(unseen.attempt()).isEqualTo(1);

        push.forEach(story.github().webhooks()::redeliver);
        assertThat(pr.labels()).containsExactly("needs-ok-to-test");
    }
}
