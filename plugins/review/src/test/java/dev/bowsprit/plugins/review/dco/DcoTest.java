package dev.bowsprit.plugins.review.dco;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DcoTest {
    private static final String YES = "dco-signoff: yes";
    private static final String NO = "dco-signoff: no";
    private static final Edits SIGNED =
            Edits.of("a.txt", "a").withMessage("Add a\r\n\r\nsigned-off-by: A <a@example.com>");

    @RegisterExtension
    final Story story = Story.withPlugins("dco");

    final Person alice = story.member("alice");
    final Person carol = story.collaborator("carol");
    final Person oscar = story.outsider("oscar");

    @Test
    void everyCommitButAMergeNeedsASignOff() {
        var pr = oscar.opensPullRequest("Retry uploads", SIGNED);
        story.repo().has("other.txt", "moved on");
        oscar.updatesBranch(pr);
        assertThat(pr.labelHistory()).containsExactly("+" + YES);
        assertThat(pr.status("dco").map(Status::state)).contains(Status.State.SUCCESS);

        var unsigned = oscar.pushes(pr, Edits.of("b.txt", "b").withMessage("Add b, with no Signed-off-by: line"));
        assertThat(pr.labels()).containsExactly(NO);
        assertThat(pr.status("dco").map(Status::state)).contains(Status.State.FAILURE);
        assertThat(pr.botComments())
                .singleElement()
                .asString()
                .contains(unsigned, "/acme/widgets/blob/main/CONTRIBUTING.md");
    }

    @Test
    void eachExemptionStandsAlone() {
        story.alsoConfigure("dco: {'*': {trusted_apps: [renovate]}}");
        assertThat(alice.opensPullRequest("By a member").labels()).containsExactly(NO);

        story.alsoConfigure("dco: {acme: {skip_dco_check_for_members: true}}");
        assertThat(alice.opensPullRequest("By a member").labels()).containsExactly(YES);
        var pr = carol.opensPullRequest("By a collaborator");
        assertThat(pr.labels()).containsExactly(NO);

        story.alsoConfigure("dco: {acme/widgets: {skip_dco_check_for_collaborators: true}}");
        oscar.comments(pr, "/check-dco");
        assertThat(pr.labels()).containsExactly(YES);
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void anExemptionCanBeKeptToOnesOwnPullRequests() {
        story.alsoConfigure("dco: {acme: {skip_dco_check_for_members: true}}");
        var pr = oscar.opensPullRequest("Retry uploads", SIGNED);
        alice.pushes(pr);
        assertThat(pr.labels()).containsExactly(YES);

        story.alsoConfigure("bowsprit: {dco: {acme: {exempt_own_commits_only: true}}}");
        oscar.comments(pr, "/check-dco");

        assertThat(pr.labels()).containsExactly(NO);
    }

    @Test
    void aSignOffCanBeHeldToTheAuthorsAddress() {
        story.alsoConfigure("bowsprit: {dco: {acme: {match_author: true}}}");
        story.alsoConfigure("dco: {acme: {contributing_repo: acme/community, contributing_path: 'my (dco).md'}}");

        var pr = oscar.opensPullRequest("Retry uploads", SIGNED);

        assertThat(pr.botComments())
                .singleElement()
                .asString()
                .contains("with their author's address", "/acme/community/blob/HEAD/my%20%28dco%29.md");
    }
}
