package dev.bowsprit.plugins.jobs.trigger;

import static dev.bowsprit.plugins.jobs.ci.JobFiles.always;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.job;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.presubmits;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.plugins.jobs.ci.ScriptedRunner;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCommandsTest {
    @RegisterExtension
    final Story story = Story.withPlugins("trigger")
            .prowConfig(presubmits(
                    always("unit"),
                    always("lint", "optional: true"),
                    always("build"),
                    job("docs", "run_if_changed: ^docs/"),
                    job("e2e.v1"),
                    job(
                            "bench",
                            "optional: true",
                            "trigger: '(?m)^(/test the speed|bench this please)$'",
                            "rerun_command: /test the speed"),
                    job("upgrade", "branches: ['^v1$']"),
                    "{name: legacy, agent: jenkins, optional: true}"));

    final ScriptedRunner runner = ScriptedRunner.in(story);
    final Person alice = story.member("alice");
    final Person oscar = story.outsider("oscar");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /test docs, e2e.v1                   | docs e2e.v1
            /TEST all                            | unit lint build
            /retest                              | unit lint
            /retest-required                     | unit
            /test-manual-required                | e2e.v1
            /test unit\\n/retest\\n/test unit    | unit lint
            /test the speed                      | bench
            Thanks.\\nbench this please          | bench
            ```\\nbench this please\\n```\\n/test docs | docs
            """)
    void aCommentSelects(String comment, String jobs) {
        var pr = alice.opensPullRequest("Retry uploads");
        runner.passes("build");
        runner.fails("unit", "lint");

        alice.comments(pr, comment.replace("\\n", "\n"));

        assertThat(runner.history().stream().skip(3)).containsExactly(jobs.split(" "));
        assertThat(pr.botComments()).singleElement().asString().contains("jobs failed");
    }

    @Test
    void anUnknownNameGetsTheRealOnesWhileTheKnownRun() {
        var pr = alice.opens(NewPull.titled("Retry uploads").asDraft());

        var command = alice.comments(pr, "/test e2eXv1 upgrade\n/test unit");

        assertThat(runner.running()).containsExactly("unit");
        assertThat(pr.botComments()).last().isEqualTo("""
                @alice About [your command](%s): No job answers to `e2eXv1`; did you mean `e2e.v1`? \
                No job answers to `upgrade`. These commands run jobs on this branch.

                Required:
                - `/test build`
                - `/test docs`
                - `/test e2e.v1`
                - `/test unit`

                Optional:
                - `/test lint`
                - `/test the speed`

                `/test all` runs:
                - `build`
                - `lint`
                - `unit`

                Not run by me:
                - `legacy` is left to the controller for `jenkins`.

                `/retest` runs all that failed.""".formatted(command.url()));
    }

    @Test
    void retestRevivesAJobWhoseRunWasLost() {
        var pr = alice.opensPullRequest("Retry uploads");
        runner.passes("lint", "build");
        story.botLosesItsData();

        alice.comments(pr, "/retest");

        assertThat(runner.running()).containsExactly("unit");
    }

    @Test
    void oneRetestCoversJobsAndWorkflows() {
        story.alsoConfigure("triggers: [{repos: [acme], trigger_github_workflows: true}]");
        var pr = alice.opensPullRequest("Retry uploads");
        var workflow = pr.startsWorkflow("tests").fails();
        runner.fails("unit");

        oscar.comments(pr, "/retest");

        assertThat(runner.history()).containsExactly("unit", "lint", "build", "unit");
        assertThat(workflow.attempt()).isEqualTo(2);
    }

    @Test
    void aStrangerStartsNothingOnTheirOwnPullRequest() {
        var pr = oscar.opensPullRequest("Retry uploads");

        oscar.comments(pr, "/test the speed");
        oscar.comments(pr, "bench this please");

        assertThat(runner.history()).isEmpty();
        assertThat(pr.botComments()).hasSize(3).allMatch(text -> text.contains("`/ok-to-test`"));
    }

    @Test
    void aMembersCommandDoesNotRunWhatAStrangerPushedAfterIt() {
        var pr = oscar.opensPullRequest("Retry uploads");
        var late = story.github().webhooks().drop(() -> alice.comments(pr, "/test unit"));
        oscar.pushes(pr);

        late.forEach(story.github().webhooks()::redeliver);

        assertThat(runner.history()).isEmpty();
        assertThat(pr.botComments())
                .last()
                .asString()
                .startsWith("@alice The code may have changed after your comment");
    }
}
