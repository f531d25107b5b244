package dev.bowsprit.plugins.review.approve;

import static dev.bowsprit.plugins.review.approve.Approvals.assertApproved;
import static dev.bowsprit.plugins.review.approve.Approvals.assertNotApproved;
import static dev.bowsprit.plugins.review.approve.Approvals.summaryOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which approvals are enough. */
class ApprovalDecisionTest {
    private static final String ISSUE_REQUIRED = "approve: [{repos: [acme], issue_required: true}]";
    private static final Edits DOCS = Edits.of("docs/a.md", "one");

    @RegisterExtension
    final Story story = Story.withPlugins("approve");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person carol = story.member("carol");

    @BeforeEach
    void carolOwnsEverythingAndBobTheDocs() {
        story.repo().has("OWNERS", "approvers: [carol]").has("docs/OWNERS", "approvers: [bob]");
    }

    @Test
    void anApprovalOutlastsPushesWhileEveryFileIsCovered() {
        var pr = alice.opensPullRequest("Explain retries", DOCS);
        bob.comments(pr, "/approve");

        alice.pushes(pr, Edits.of("docs/new/b.md", "two"));
        assertThat(pr.labelHistory()).containsExactly("+approved");

        alice.pushes(pr, Edits.of("main.go", "package main"));
        assertNotApproved(pr);

        carol.comments(pr, "/approve");
        assertApproved(pr);
    }

    @Test
    void aParentsFilterDoesNotCoverOtherFilesBelow() {
        story.repo().has("OWNERS", "filters: {'\\.txt$': {approvers: [carol]}}");
        var pr = alice.opensPullRequest("Explain retries", DOCS.writing("notes.txt", "two"));

        carol.comments(pr, "/approve");
        assertNotApproved(pr);

        bob.comments(pr, "/approve");
        assertApproved(pr);
    }

    @Test
    void noParentOwnersCutsOffTheRoot() {
        story.repo().has("docs/OWNERS", "{options: {no_parent_owners: true}, approvers: [bob]}");

        var pr = carol.opensPullRequest("Explain retries", DOCS.writing("main.go", "package main"));

        assertNotApproved(pr);
    }

    @Test
    void aRenameNeedsTheOwnersOfBothPaths() {
        story.repo().has("rules.txt", "The rules.");

        var pr = bob.opensPullRequest("Move the rules", Edits.none().renaming("rules.txt", "docs/rules.txt"));

        assertNotApproved(pr);
    }

    @Test
    void rightsComeFromTheTipOfTheBaseBranch() {
        story.repo().createBranch("release").commit("release", Edits.of("OWNERS", "approvers: [bob]"));
        var pr = alice.opensPullRequest("Promote Alice", Edits.of("OWNERS", "approvers: [alice]"));
        assertNotApproved(pr);

        carol.comments(pr, "/approve");
        assertApproved(pr);

        alice.retargets(pr, "release");
        assertNotApproved(pr);
    }

    @Test
    void unownedSubfoldersNeedNobodyWhereAllowed() {
        story.repo().has("docs/OWNERS", "{options: {auto_approve_unowned_subfolders: true}, approvers: [bob]}");

        assertApproved(alice.opensPullRequest("Add a team", Edits.of("docs/net/a.md", "one")));
        assertNotApproved(alice.opensPullRequest("Explain retries", DOCS));
    }

    @Test
    void aPullRequestWithNoFilesIsNotApproved() {
        assertNotApproved(carol.opensPullRequest("Nothing", Edits.none()));
    }

    @Test
    void aFileListThatGitHubCutsShortApprovesNothing() {
        var files = IntStream.rangeClosed(0, 3000).boxed().collect(Collectors.toMap(i -> "docs/" + i, i -> "x"));

        var pr = carol.opensPullRequest("Import everything", Edits.of(files));

        assertNotApproved(pr);
        assertThat(summaryOf(pr)).contains("at most 3,000 changed files", "Split this pull request");
    }

    @Test
    void aRequiredIssueCanBeLinkedLater() {
        story.alsoConfigure(ISSUE_REQUIRED);
        var pr = carol.opensPullRequest("Retry uploads");
        assertNotApproved(pr);

        carol.editsDescription(pr, "Part of #12.");

        assertApproved(pr);
    }

    @Test
    void anOwnersWaiverLastsUntilTheyWithdraw() {
        story.alsoConfigure(ISSUE_REQUIRED);
        var pr = carol.opensPullRequest("Retry uploads");

        bob.comments(pr, "/approve no-issue");
        assertNotApproved(pr);

        carol.comments(pr, "/approve no-issue\n/approve");
        assertApproved(pr);

        carol.comments(pr, "/approve cancel\n/approve");
        assertNotApproved(pr);
    }

    @Test
    void aLabelAddedByHandStandsUntilItIsRemovedByHand() {
        story.repo().addCollaborator(bob, "write");
        var pr = alice.opensPullRequest("Retry uploads");

        bob.labels(pr, "approved");
        bob.comments(pr, "/approve cancel");
        alice.pushes(pr);
        assertApproved(pr);

        bob.unlabels(pr, "approved");
        assertNotApproved(pr);
    }

    @Test
    void someoneWhoMayOnlyTriageCannotApproveWithTheLabel() {
        var tina = story.outsider("tina");
        story.repo().addCollaborator(tina, "triage");
        var pr = tina.opensPullRequest("Retry uploads");

        tina.labels(pr, "approved");

        assertNotApproved(pr);
    }

    @Test
    void aRestrictedLabelStandsOnlyFromAnOwnerOfEverything() {
        story.alsoConfigure("bowsprit: {approve: {acme: {restrict_manual_label: true}}}");
        var pr = alice.opensPullRequest("Retry uploads");

        bob.labels(pr, "approved");
        assertNotApproved(pr);

        carol.labels(pr, "approved");
        assertApproved(pr);
    }

    @Test
    void prowsLabelAndSummaryAreTakenOver() {
        var prow = story.member("prow");
        story.alsoConfigure("bowsprit: {previous_logins: [prow]}").botStops();
        var pr = alice.opensPullRequest("Retry uploads");
        carol.comments(pr, "/approve");
        prow.labels(pr, "approved");
        prow.comments(pr, "[ApprovalNotifier] This PR is **APPROVED**");
        story.botStarts();

        carol.comments(pr, "/approve cancel");

        assertThat(pr.labels()).isEmpty();
        assertThat(pr.comments())
                .filteredOn(comment -> comment.body().startsWith("["))
                .singleElement()
                .satisfies(summary -> assertThat(summary.body()).contains("**NOT APPROVED**"));
    }

    @Test
    void aMergedPullRequestIsLeftAsItWas() {
        var pr = alice.opensPullRequest("Retry uploads");
        var approval = carol.comments(pr, "/approve");
        carol.merges(pr);

        carol.deletes(approval);

        assertApproved(pr);
    }
}
