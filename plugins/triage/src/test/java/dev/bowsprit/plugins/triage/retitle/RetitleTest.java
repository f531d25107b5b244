package dev.bowsprit.plugins.triage.retitle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RetitleTest {
    @RegisterExtension
    final Story story = Story.withPlugins("retitle");

    private final Person alice = story.member("alice");
    private final Person oscar = story.outsider("oscar");

    @Test
    void onlyTrustedPeopleGiveOnlyHarmlessTitles() {
        var issue = oscar.opensIssue("stuff", "The details.");

        oscar.comments(issue, "/retitle Mine");
        alice.comments(issue, "/retitle Fixes #12");
        alice.comments(issue, "/retitle\nThe next line");
        alice.comments(issue, "/retitle " + "x".repeat(257));
        assertThat(issue.title()).isEqualTo("stuff");
        assertThat(issue.replies()).hasSize(4);

        alice.comments(issue, "/retitle   Stop the \"leak\" \r\nThanks!");
        assertThat(issue.title()).isEqualTo("Stop the \"leak\"");
        assertThat(issue.body()).isEqualTo("The details.");
    }

    @Test
    void aClosedItemKeepsItsTitleUnlessThatIsAllowed() {
        var issue = oscar.opensIssue("stuff", "");
        oscar.closes(issue);

        alice.comments(issue, "/retitle Leak");
        assertThat(story.github().writes()).isEmpty();

        story.alsoConfigure("retitle: {allow_closed_issues: true}\n");
        alice.comments(issue, "/retitle Leak");
        assertThat(issue.title()).isEqualTo("Leak");
    }
}
