package dev.bowsprit.plugins.review.lgtm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Who may give and withdraw an lgtm, and how. */
class LgtmTest {
    private static final String REVIEWS_COUNT = "lgtm: [{repos: [acme], review_acts_as_lgtm: true}]";

    @RegisterExtension
    final Story story = Story.withPlugins("lgtm");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person carol = story.collaborator("carol");
    final Person oscar = story.outsider("oscar");

    @Test
    void collaboratorsGiveAndWithdrawAndAreAssigned() {
        var pr = alice.opensPullRequest("Retry uploads");

        bob.comments(pr, "/lgtm");
        carol.comments(pr, "/lgtm cancel");
        bob.comments(pr, "/lgtm no-issue");
        alice.comments(pr, "/remove-lgtm");

        assertThat(pr.labelHistory()).containsExactly("+lgtm", "-lgtm", "+lgtm", "-lgtm");
        assertThat(pr.assignees()).containsExactly("bob", "carol");
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void theAuthorIsRefused() {
        var pr = alice.opensPullRequest("Retry uploads");

        alice.comments(pr, "/lgtm");

        assertThat(pr.labels()).isEmpty();
        assertThat(pr.replies()).containsExactly("@alice You cannot `/lgtm` your own pull request. Ask a reviewer to.");
    }

    @Test
    void aStrangerIsRefusedEvenWhenAssigned() {
        var pr = alice.opensPullRequest("Retry uploads");
        oscar.comments(pr, "I can try this out.");
        alice.assigns(pr, oscar);

        oscar.comments(pr, "/lgtm");
        assertThat(pr.labels()).isEmpty();

        bob.comments(pr, "/lgtm");
        oscar.comments(pr, "/lgtm cancel");
        assertThat(pr.labels()).containsExactly("lgtm");
        assertThat(pr.replies())
                .hasSize(2)
                .allSatisfy(reply -> assertThat(reply).startsWith("@oscar").contains("collaborators"));
    }

    @Test
    void withSkipCollaboratorsTheOwnersOfAChangedFileDecide() {
        story.alsoConfigure("owners: {skip_collaborators: [acme]}");
        story.repo().has("docs/OWNERS", "reviewers: [oscar]").has("web/OWNERS", "approvers: [bob]");
        var pr = alice.opensPullRequest(
                "Explain retries", Edits.of("docs/a.md", "a").writing("main.go", "b"));

        bob.comments(pr, "/lgtm");
        assertThat(pr.labels()).isEmpty();

        oscar.comments(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly("lgtm");
        assertThat(pr.assignees()).isEmpty();
    }

    @Test
    void reviewStatesSayNothingByDefault() {
        var pr = alice.opensPullRequest("Retry uploads");

        bob.approves(pr);

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void reviewStatesGiveAndWithdrawWhereConfigured() {
        story.alsoConfigure(REVIEWS_COUNT);
        var pr = alice.opensPullRequest("Retry uploads");

        carol.dismisses(bob.approves(pr));
        assertThat(pr.labels()).containsExactly("lgtm");

        bob.requestsChanges(pr, "On second thought, no.");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aCommandInAReviewOverrulesItsState() {
        story.alsoConfigure(REVIEWS_COUNT);
        var pr = alice.opensPullRequest("Retry uploads");

        bob.approves(pr, "/lgtm cancel");
        assertThat(pr.labelHistory()).isEmpty();

        bob.requestsChanges(pr, "/lgtm");
        assertThat(pr.labels()).containsExactly("lgtm");
    }

    @Test
    void theReviewsOfAppsAndStrangersGiveNothing() {
        story.alsoConfigure(REVIEWS_COUNT);
        var pr = alice.opensPullRequest("Retry uploads");

        story.outsider("linter[bot]").approves(pr);
        oscar.approves(pr);

        assertThat(pr.labelHistory()).isEmpty();
        assertThat(pr.replies()).singleElement().asString().startsWith("@oscar Thanks for the review.");
    }

    @Test
    void whatWasWrittenLastWins() {
        story.alsoConfigure(REVIEWS_COUNT);
        var withdrawn = alice.opensPullRequest("Retry uploads");
        var renewed = alice.opensPullRequest("Retry downloads");

        story.github().webhooks().reverse(() -> {
            bob.approves(withdrawn);
            bob.comments(withdrawn, "/lgtm cancel");
            bob.requestsChanges(renewed, "Not yet.");
            bob.comments(renewed, "/lgtm");
        });

        assertThat(withdrawn.labels()).isEmpty();
        assertThat(renewed.labels()).containsExactly("lgtm");
    }

    @Test
    void onceACollaboratorIsKnownAnLgtmCostsOneRead() {
        bob.comments(alice.opensPullRequest("Retry downloads"), "/lgtm");
        var pr = alice.opensPullRequest("Retry uploads");

        assertThat(story.github().costOf(() -> bob.comments(pr, "/lgtm")))
                .satisfiesExactly(
                        read -> assertThat(read).startsWith("POST /graphql"),
                        write -> assertThat(write).endsWith("/labels"),
                        write -> assertThat(write).endsWith("/assignees"));
    }
}
