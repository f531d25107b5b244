package dev.bowsprit.plugins.triage.milestone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MilestoneTest {
    @RegisterExtension
    final Story story = Story.withPlugins("milestone", "milestonestatus");

    private final Person alice = story.member("alice");
    private final Person carol = story.member("carol");

    @BeforeEach
    void plan() {
        story.github().organization("acme").addToTeam("planners", carol);
        story.repo()
                .createMilestone("v1")
                .createMilestone("Next spring")
                .createMilestone("v0")
                .closeMilestone("v0");
    }

    @Test
    void theTeamSetsAndClearsOpenMilestones() {
        story.alsoConfigure("repo_milestone: {'': {maintainers_team: planners}}\n");
        var issue = carol.opensIssue("Slow", "/milestone Next spring");

        carol.comments(issue, "/milestone v0");
        assertThat(issue.milestone()).contains("Next spring");
        assertThat(issue.replies())
                .containsExactly("@carol There is no open milestone `v0`. Choose `Next spring` or `v1`.");

        carol.comments(issue, "/milestone clear");
        assertThat(issue.milestone()).isEmpty();
    }

    @Test
    void othersAreToldWhomToAsk() {
        story.alsoConfigure("""
                repo_milestone:
                  "": {maintainers_team: everybody}
                  acme/widgets: {maintainers_team: planners, maintainers_friendly_name: the release leads}
                """);

        var issue = alice.opensIssue("Slow", "/milestone v1");

        assertThat(issue.milestone()).isEmpty();
        assertThat(issue.replies())
                .containsExactly(
                        "@alice `/milestone` is for the milestone maintainers. They are the team `planners`. Please ask the release leads.");
    }

    @Test
    void withoutATeamNobodyMayAndTheReplySaysWhy() {
        var issue = carol.opensIssue("Slow", "/status in-review");

        assertThat(issue.labels()).isEmpty();
        assertThat(issue.replies()).singleElement().asString().contains("`repo_milestone`");
    }

    @Test
    void aTeamCanBeNamedByIdAndForAWholeOrganization() {
        long id = story.github().organization("acme").teamId("planners");
        story.alsoConfigure("bowsprit: {milestone: {acme: {maintainers_id: " + id + "}}}\n");

        assertThat(carol.opensIssue("Slow", "/milestone v1").milestone()).contains("v1");
    }

    @Test
    void progressReplacesProgressAndLeavesTheApproval() {
        story.alsoConfigure("repo_milestone: {'': {maintainers_team: planners}}\n");
        var issue = carol.opensIssue("Slow", "/status approved-for-milestone\n/status in-progress");

        carol.comments(issue, "/status in-review");
        assertThat(issue.labels()).containsExactlyInAnyOrder("status/approved-for-milestone", "status/in-review");

        carol.comments(issue, "/remove-status approved-for-milestone");
        assertThat(issue.labels()).containsExactly("status/in-review");
    }
}
