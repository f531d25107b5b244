package dev.bowsprit.plugins.jobs.skip;

import static dev.bowsprit.plugins.jobs.ci.JobFiles.always;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.description;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.inRepo;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.presubmits;
import static dev.bowsprit.plugins.jobs.ci.JobFiles.states;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.plugins.jobs.ci.ScriptedRunner;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkipTest {
    private static final String IN_REPO = "in_repo_config: {enabled: {acme: true}}";

    @RegisterExtension
    final Story story = Story.withPlugins("trigger", "skip")
            .prowConfig(presubmits(
                    always("e2e", "branches: ['^main$']"),
                    always("e2e", "branches: ['^v1$']", "optional: true"),
                    always("bench", "optional: true"),
                    always("lint", "optional: true")));

    final ScriptedRunner runner = ScriptedRunner.in(story);
    final Person oscar = story.outsider("oscar");
    final Person alice = story.member("alice");

    @Test
    void anyoneClearsWhatThisBranchDoesNotRequire() {
        var pr = alice.opensPullRequest("Retry uploads");
        runner.fails("e2e", "bench");

        oscar.comments(pr, "/skip");

        assertThat(states(pr)).containsExactly("bench=SUCCESS", "e2e=FAILURE", "lint=SUCCESS");
        assertThat(description(pr, "bench")).isEqualTo("Skipped");
        assertThat(runner.running()).isEmpty();
        assertThat(pr.botComments()).singleElement().asString().doesNotContain("bench");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/skip\n/retest", "/retest\n/skip", "/skip\n/test bench"})
    void whatTheSameCommentStartsIsLeftAlone(String comment) {
        var pr = alice.opensPullRequest("Retry uploads");
        runner.fails("bench");

        alice.comments(pr, comment);

        assertThat(states(pr)).containsExactly("bench=PENDING", "e2e=PENDING", "lint=SUCCESS");
    }

    @Test
    void aJobThatThePullRequestAddsLaysNoClaimToAnotherSystemsStatus() {
        story.prowConfig(IN_REPO);
        var pr = oscar.opensPullRequest("Add a job", Edits.of(".prow.yaml", inRepo(always("cla", "optional: true"))));
        alice.setsStatus(pr, "cla", Status.State.FAILURE);

        oscar.comments(pr, "/skip");

        assertThat(states(pr)).containsExactly("cla=FAILURE");
    }

    @Test
    void anAddedJobThatHasRunIsSkippedButARequiredOneInOtherLetterCaseIsNot() {
        story.prowConfig(IN_REPO);
        story.repo().has(".prow.yaml", inRepo(always("unit")));
        var jobs = inRepo(always("bench", "optional: true"), always("UNIT", "optional: true"));
        var pr = alice.opensPullRequest("Change the jobs", Edits.of(".prow.yaml", jobs));
        runner.fails("bench", "UNIT");

        alice.comments(pr, "/skip");

        assertThat(states(pr)).containsExactly("UNIT=FAILURE", "bench=SUCCESS");
    }
}
