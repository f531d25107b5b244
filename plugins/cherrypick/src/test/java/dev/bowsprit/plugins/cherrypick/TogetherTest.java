package dev.bowsprit.plugins.cherrypick;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Pull;
import org.junit.jupiter.api.Test;

class TogetherTest extends ReleaseBranchStory {
    private Pull noted(String title, String note, Edits edits) {
        return alice.opens(NewPull.titled(title)
                .describedAs("```release-note\n" + note + "\n```")
                .changing(edits.withMessage(title)));
    }

    @Test
    void oneBackportCarriesThemInTheOrderOfLandingAndCountsForEach() {
        var guide = noted("Explain", "NONE", GUIDE);
        var groundwork = merged(noted("Four", "More patient.", Edits.of(RETRY, retry(4))));
        var present = merged(noted("Limits", "Limited.", Edits.of("limits.go", "1\n")));
        var fix = merged(noted("Five", "Five tries.\nCherry pick of #3 on rel-1.", FIX));
        var issue = alice.opensIssue("Slow", "");
        repo.commit("rel-1", Edits.of("limits.go", "1\n"));
        repo.commit("rel-1", Edits.of("limits.go", "2\n"));

        bob.comments(fix, "/cherry-pick rel-1 #1 #5 #2");
        assertThat(onlyReply(fix)).contains("#1 has not merged. #%d is not a pull request.".formatted(issue.number()));
        assertThat(targets()).isEmpty();

        bob.merges(guide);
        var pick = backport(fix, "rel-1 #1 #3 #2 #2", "rel-1");
        assertThat(pick.commits())
                .map(commit -> commit.message().lines().findFirst().orElseThrow())
                .containsExactly("Four", "Five", "Explain");
        assertThat(pick.body())
                .startsWith("This is an automated cherry-pick of #4\n\nCherry pick of #2 #4 #1 on rel-1.\n")
                .contains(
                        "```release-note\nMore patient.\nFive tries.\nCherry pick of #3 on rel-1.\n```",
                        "`rel-1` has #3 already.");
        assertThat(groundwork.botComments()).isEmpty();

        // Neither way of asking again takes a change out of it.
        var head = pick.head();
        bob.comments(groundwork, "/cherry-pick rel-1");
        bob.comments(fix, "/cherry-pick rel-1");
        assertThat(pick.head()).isEqualTo(head);

        bob.merges(pick);
        assertThat(board()).containsExactly("#4 rel-1 MERGED #6", "#2 rel-1 MERGED #6", "#1 rel-1 MERGED #6");
        assertThat(present.botComments()).isEmpty();
    }

    @Test
    void aJointBackportThatWasUndoneWithoutALineIsMadeAgainWhole() {
        repo.commit("main", Edits.of("docs.md", "Old.\n"));
        repo.commit("rel-1", Edits.of("docs.md", "Old.\n"));
        mergedGuide();
        var fix = mergedFix();
        bob.merges(backport(fix, "rel-1 #1", "rel-1"));
        bob.comments(fix, "/cherry-pick rel-1 #1");
        assertThat(onlyReply(fix)).endsWith("has already merged.");

        bob.pushes(repo, "rel-1", Edits.of(RETRY, retry(3)).writing("docs.md", "Old.\n"));
        bob.comments(fix, "/cherry-pick rel-1 #1");

        assertThat(repo.pullRequestsInto("rel-1").get(1).changedFiles()).containsExactlyInAnyOrder(RETRY, "docs.md");
    }

    @Test
    void aPrerequisiteIsOfferedOnlyWhereThePickIsCleanWithIt() {
        clashOn("rel-2");
        merged(alice.opensPullRequest("Allow @four", Edits.of(RETRY, retry(4))));
        var fix = mergedFix();

        bob.comments(fix, "/cherry-pick rel-1");
        bob.comments(fix, "/cherry-pick rel-2");

        assertThat(fix.replies().get(0))
                .contains("four (1 file, +1 −1)", "comment `/cherry-pick rel-1 #1`")
                .doesNotContain("@four");
        assertThat(fix.replies().get(1)).contains("(1 file, +1 −1)").doesNotContain("rel-2 #1");
    }

    @Test
    void aDraftHoldsEveryChangeOrIsNotOpened() {
        settings("on_conflict: draft-pr");
        clashOn("rel-1");
        clashOn("rel-2");
        var fix = mergedFix();
        mergedGuide();
        merged(alice.opensPullRequest("Six", Edits.of(RETRY, retry(6))));

        assertThat(backport(fix, "rel-1 #2", "rel-1").changedFiles()).containsExactlyInAnyOrder(RETRY, "docs.md");

        bob.comments(fix, "/cherry-pick rel-2 #3");
        assertThat(targets()).containsExactly("rel-1");
        assertThat(fix.replies().get(1))
                .contains("No draft was opened.", "git cherry-pick --continue &&\ngit cherry-pick -x");
    }

    private Pull backport(Pull source, String words, String branch) {
        bob.comments(source, "/cherry-pick " + words);
        return onlyPullInto(branch);
    }
}
