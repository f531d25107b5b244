package dev.bowsprit.plugins.jobs.trigger;

import static dev.bowsprit.plugins.jobs.ci.JobFiles.always;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.job;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.presubmits;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.states;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.plugins.jobs.ci.ScriptedRunner;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AutostartTest {
    @RegisterExtension
    final Story story = Story.withPlugins("trigger").prowConfig(presubmits(always("unit"), job("e2e")));

    final ScriptedRunner runner = ScriptedRunner.in(story);
    final Person alice = story.member("alice");
    final Person oscar = story.outsider("oscar");

    @Test
    void pathsAndBranchesChooseTheJobsAndARenameCountsAtBothEnds() {
        story.repo().has("api/a.md", "One\nTwo\n");
        story.prowConfig(presubmits(
                job("api", "run_if_changed: ^api/"),
                job("web", "run_if_changed: ^web/"),
                job("build", "skip_if_only_changed: '\\.md$'"),
                always("old", "skip_branches: [main]")));

        alice.opensPullRequest("Move", Edits.none().renaming("api/a.md", "attic/a.md"));

        assertThat(runner.running()).containsExactly("api");
    }

    @Test
    void aDraftWaitsWithANote() {
        var pr = alice.opens(NewPull.titled("Retry uploads").asDraft());
        alice.pushes(pr);
        assertThat(runner.running()).isEmpty();
        assertThat(pr.botComments()).singleElement().asString().contains("`/test all`");

        alice.marksReady(pr);

        assertThat(runner.running()).containsExactly("unit");
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void aStrangerIsGreetedAndWaitsForTheCommandOrTheLabel() {
        var commented = oscar.opensPullRequest("One");
        var labelled = oscar.opensPullRequest("Two");
        assertThat(commented.labels()).containsExactly("needs-ok-to-test");
        assertThat(commented.botComments()).singleElement().asString().contains("`/ok-to-test`");
        assertThat(runner.history()).isEmpty();

        alice.comments(commented, "/ok-to-test");
        alice.labels(labelled, "ok-to-test");

        assertThat(runner.history()).containsExactly("unit", "unit");
        assertThat(labelled.labels()).containsExactly("ok-to-test");
    }

    @Test
    void aRegularContributorIsInvited() {
        story.alsoConfigure(
                "triggers: [{repos: [acme], join_org_url: 'https://acme.example', org_invite: {prominent: {merged_pr_threshold: 1, message: 'Join at {join_org_url}'}}}]");
        alice.merges(oscar.opensPullRequest("One"));

        assertThat(oscar.opensPullRequest("Two").botComments())
                .singleElement()
                .asString()
                .endsWith("Join at https://acme.example");
    }

    @Test
    void lgtmRunsTheReviewedCommitAndNoLaterOne() {
        var pr = oscar.opensPullRequest("Retry uploads");
        var late = story.github().webhooks().drop(() -> alice.labels(pr, "lgtm"));
        oscar.pushes(pr);
        late.forEach(story.github().webhooks()::redeliver);
        assertThat(runner.history()).isEmpty();

        alice.unlabels(pr, "lgtm");
        alice.labels(pr, "lgtm");
        oscar.pushes(pr);

        assertThat(runner.history()).containsExactly("unit");
    }

    @Test
    void anLgtmFromAnotherPluginCountsToo() {
        Plugin review = () -> PluginSpec.named("review", "Gives lgtm.")
                .command(Command.syntax("/lgtm")
                        .help("Gives it.")
                        .runs(call -> List.of(Effects.labelPresent(Label.of("lgtm")))));
        story.install(review).configure("plugins: {acme: {plugins: [review, trigger]}}");

        alice.comments(oscar.opensPullRequest("Retry uploads"), "/lgtm");

        assertThat(runner.history()).containsExactly("unit");
    }

    @Test
    void whereOkToTestIsIgnoredNoLabelStartsAnything() {
        story.alsoConfigure("triggers: [{repos: [acme], ignore_ok_to_test: true}]");
        var pr = oscar.opensPullRequest("Retry uploads");

        alice.labels(pr, "ok-to-test", "lgtm");

        assertThat(runner.history()).isEmpty();
    }

    @Test
    void trustBoundToACommitRunsNoLaterPush() {
        story.alsoConfigure("bowsprit: {trigger: {acme: {trust_expires_on_push: true}}}");
        var pr = oscar.opensPullRequest("Retry uploads");
        alice.comments(pr, "/ok-to-test");

        oscar.pushes(pr);

        assertThat(runner.history()).containsExactly("unit");
        assertThat(pr.labels()).containsExactly("needs-ok-to-test");
    }

    @Test
    void aConflictIsExplainedUntilItIsResolved() {
        story.repo().has("a.txt", "one\n");
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "ours\n"));
        alice.pushes(story.repo(), "main", Edits.of("a.txt", "theirs\n"));
        alice.pushes(pr);
        assertThat(runner.running()).isEmpty();
        assertThat(pr.botComments())
                .containsExactly(
                        "@alice No job can start while this conflicts with `main`. Resolve the conflict and push.");

        alice.pushes(pr, Edits.of("a.txt", "theirs\n"));

        assertThat(runner.running()).containsExactly("unit");
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void aLostPushIsMadeUpForOnce() {
        story.catchesUpEvery(Duration.ofMinutes(1));
        var pr = alice.opensPullRequest("Retry uploads");
        story.github().webhooks().drop(() -> alice.pushes(pr));
        story.timePasses(Duration.ofMinutes(3));
        runner.fails("unit");
        story.timePasses(Duration.ofMinutes(3));

        assertThat(runner.history()).hasSize(2);
        assertThat(states(pr)).containsExactly("unit=FAILURE");
    }

    @Test
    void aResultFromBeforeBowspritIsNotRunAgain() {
        story.catchesUpEvery(Duration.ofMinutes(1));
        var pr = alice.opensPullRequest("Retry uploads");
        runner.passes("unit");
        story.botLosesItsData();

        alice.retitles(pr, "Retry all uploads");
        story.timePasses(Duration.ofMinutes(3));

        assertThat(runner.history()).hasSize(1);
    }

    @Test
    void postsubmitsFollowBranchesTagsAndPathsOnce() {
        story.prowConfig("postsubmits: {acme/widgets: [%s, %s]}"
                .formatted(
                        job("site", "branches: ['^main$']", "run_if_changed: ^docs/"),
                        job("release", "branches: ['^v\\d']")));
        alice.pushes(story.repo(), "main", Edits.of("code.c", "int x;\n"));
        var commit = alice.pushes(story.repo(), "main", Edits.of("docs/a.md", "A\n"));
        story.github().webhooks().redeliverUnderNewId(story.github().webhooks().last());
        alice.pushesTag(story.repo(), "v1", "main");
        assertThat(runner.history()).containsExactly("site", "release");
        assertThat(runner.work("release").spec().variables()).containsEntry("PULL_REFS", "v1:" + commit);

        runner.fails("site");

        assertThat(story.repo().status(commit, "site").map(Status::state)).contains(Status.State.FAILURE);
        assertThat(story.repo().status(commit, "release").map(Status::state)).contains(Status.State.PENDING);
    }
}
