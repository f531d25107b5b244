package dev.bowsprit.plugins.cherrypick;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BoardTest extends ReleaseBranchStory {
    private static final Edits ADAPTED = Edits.of(RETRY, retry(2));

    private String page(String path) throws IOException {
        try (var body = story.dashboard().resolve(path).toURL().openStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private Pull scripted(Person author, String sources, String branch, Edits edits) {
        return author.opens(NewPull.titled("By script")
                .into(branch)
                .describedAs("Cherry pick of %s on %s.\r\n".formatted(sources, branch))
                .changing(edits));
    }

    @Test
    void aCellHasEveryConflictingPathAndTheRowAFew() {
        var ours = Edits.none();
        var theirs = Edits.none();
        for (var path : "a b c d e f g".split(" ", -1)) {
            ours = ours.writing(path, "1\n");
            theirs = theirs.writing(path, "2\n");
        }
        repo.commit("rel-1", theirs);
        var fix = merged(alice.opensPullRequest("Many", ours));

        bob.comments(fix, "/cherry-pick rel-1");

        assertThat(board()).containsExactly("#1 rel-1 CONFLICTED [a, b, c, d, e, f, g]");
        assertThat(status(fix).get(0)).contains("`e` and 2 more");
    }

    @Test
    void whatMergedBeforeBowspritRanIsListedWithoutAWrite() throws IOException {
        story.botStops();
        clashOn("rel-2");
        var fix = mergedFix();
        bob.labels(fix, "bug");
        var guide = mergedGuide();
        bob.merges(scripted(oscar, "#2", "rel-2", Edits.of("docs.md", "Adapted.\n")));
        repo.commit("rel-1", GUIDE);
        repo.createBranch("rel-4");
        settings("branches: ['rel-[124]']");
        story.botLosesItsData();
        story.timePasses(Duration.ofSeconds(2));

        assertThat(board())
                .containsExactly("#2 rel-1 PRESENT, rel-2 MERGED #3", "#1 rel-1 MISSING, rel-2 MISSING [net/retry.go]");

        bob.pushes(repo, "rel-1", Edits.of(RETRY, retry(1)));
        bob.pushes(repo, "rel-2", ADAPTED.withMessage("Fix\n\n(cherry picked from commit " + fix.head() + ")"));
        assertThat(board()).last().isEqualTo("#1 rel-1 MISSING [net/retry.go], rel-2 PRESENT");

        assertThat(page("/api/backports/acme/widgets?branch=rel-1&state=missing"))
                .contains("Try harder", "\"requester\":null")
                .doesNotContain("Explain retries");
        assertThat(page("/backports/acme/widgets?state=missing")).contains("would conflict in net/retry.go");
        assertThat(page("/backports/acme/widgets?branch=rel-2&state=missing")).contains("No fix matches");

        bob.unlabels(fix, "bug");
        assertThat(board()).last().isEqualTo("#1 rel-2 PRESENT");
        assertThat(github.writes()).isEmpty();
        assertThat(guide.botComments()).isEmpty();
    }

    @Test
    void aStrangerCannotTurnAMergedPullRequestIntoABackport() {
        mergedFix();
        var other = merged(oscar.opens(NewPull.titled("Explain").into("rel-1").changing(GUIDE)));

        oscar.editsDescription(other, "Cherry pick of #1 on rel-1.");
        assertThat(board()).isEmpty();

        bob.editsDescription(other, "Cherry pick of #1 on rel-1.\n\nAdapted.");
        assertThat(board()).containsExactly("#1 rel-1 MERGED #2");
    }

    @Test
    void theForecastOfAMissingFixTellsOfAProposal() throws IOException {
        settings("branches: ['rel-[12]']");
        repo.commit("rel-1", Edits.of(RETRY, retry(3).replace("How often to try.", "Tries.")));
        clashOn("rel-2");
        var fix = mergedFix();
        bob.labels(fix, "bug");
        bob.pushes(repo, "rel-1", GUIDE);

        assertThat(page("/api/backports/acme/widgets"))
                .containsPattern("\"rel-1\"[^}]*\"resolvable\":true")
                .containsPattern("\"rel-2\"[^}]*\"resolvable\":false");
        assertThat(page("/backports/acme/widgets")).containsOnlyOnce("has a resolution to propose");
    }

    @Test
    void aSkipOutlastsTheMergeAndEndsWithARequest() {
        settings("branches: ['rel-[12]'], backport_alias: true");
        var fix = openFix();
        bob.labels(fix, "kind/bug");
        bob.comments(fix, "/backport rel-1");
        oscar.comments(fix, "/cherry-pick skip rel-2");
        carol.comments(fix, "/backport skip rel-1 it has its own | limit");
        bob.merges(fix);

        assertThat(board()).containsExactly("#1 rel-1 SKIPPED, rel-2 MISSING");
        assertThat(status(fix)).singleElement().asString().contains("Not wanted there: it has its own", "@carol");

        backport(fix, "rel-1");
        bob.comments(fix, "/cherry-pick skip rel-1");
        assertThat(fix.replies()).last().asString().contains("To abandon it, close #2.");
        assertThat(board()).containsExactly("#1 rel-1 OPEN #2, rel-2 MISSING");
    }

    @Test
    void theAliasIsSilentUnlessItIsTurnedOn() {
        var fix = openFix();
        bob.comments(fix, "/backport rel-1\n/backport");
        oscar.comments(fix, "/backport rel-1");
        bob.merges(fix);

        assertThat(fix.botComments()).isEmpty();
        assertThat(targets()).isEmpty();
    }

    @Test
    void aChainIsOneRowAndGoesOnPastAScriptedBackport() {
        clashOn("rel-3");
        var fix = mergedFix();
        carol.comments(fix, "/cherry-pick rel-3 rel-2 rel-1");
        scripted(oscar, "#1", "rel-3", GUIDE);
        assertThat(board()).containsExactly("#1 rel-1 REQUESTED, rel-2 REQUESTED, rel-3 CONFLICTED [net/retry.go]");

        var byHand = scripted(alice, "#1", "rel-3", ADAPTED);
        assertThat(board()).containsExactly("#1 rel-1 REQUESTED, rel-2 REQUESTED, rel-3 OPEN #3");

        bob.merges(byHand);
        bob.merges(onlyPullInto("rel-2"));
        assertThat(board()).containsExactly("#1 rel-1 OPEN #5, rel-2 MERGED #4, rel-3 MERGED #3");
    }

    @Test
    void aBackportThatMergesBeforeItsSourceIsNotMadeTwice() {
        var fix = openFix();
        carol.comments(fix, "/cherry-pick rel-3 rel-2");
        bob.merges(scripted(alice, "#1", "rel-3", FIX));
        bob.merges(fix);

        assertThat(board()).containsExactly("#1 rel-2 OPEN #3, rel-3 MERGED #2");
    }

    @Test
    void aClaimEndsWithItsLineAndACommitEndsAConflict() {
        settings("retry_conflicts: false");
        clashOn("rel-2");
        var fix = mergedFix();
        var byHand = scripted(alice, "#1 #999", "rel-1", FIX);
        assertThat(board()).containsExactly("#1 rel-1 OPEN #2");
        alice.editsDescription(byHand, "Something else.");
        assertThat(fix.botComments()).isEmpty();

        bob.comments(fix, "/cherry-pick rel-2");
        bob.pushes(
                repo,
                "rel-2",
                ADAPTED.withMessage(
                        "Fix\n\n(cherry picked from commit " + fix.mergeCommit().orElseThrow() + ")"));
        assertThat(board()).containsExactly("#1 rel-1 DROPPED #2, rel-2 PRESENT");

        bob.comments(fix, "/cherry-pick rel-2");
        assertThat(fix.replies()).last().asString().contains("has this change already");
    }
}
