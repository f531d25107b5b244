package dev.bowsprit.plugins.cherrypick;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Pause;
import dev.bowsprit.sandbox.Pull;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that come while a backport is being made. Bob has asked for it, and Carol interrupts. */
class MeanwhileTest extends ReleaseBranchStory {
    private static final String FETCH = "POST *git-upload-pack";
    private static final String PUSH = "POST *git-receive-pack";
    private static final String OPENING = "POST /repos*pulls";

    @ParameterizedTest
    @ValueSource(strings = {FETCH, OPENING})
    void furtherPullRequestsAreAddedAndNothingIsTakenOut(String step) {
        bob.labels(mergedGuide(), "kind/documentation");
        merged(alice.opensPullRequest("Limits", Edits.of("limits.go", "1\n")));
        var fix = mergedFix();

        var pause = pausedAt(step, fix, "/cherry-pick rel-1 #2 rel-2");
        interrupt(fix, "/cherry-pick rel-1 #1");
        pause.release();

        var pick = onlyPullInto("rel-1");
        assertThat(pick.changedFiles()).containsExactlyInAnyOrder(RETRY, "docs.md", "limits.go");
        assertThat(pick.labels()).containsExactly("kind/documentation");
        assertThat(board())
                .containsExactly(
                        "#3 rel-1 OPEN #4, rel-2 REQUESTED",
                        "#2 rel-1 OPEN #4, rel-2 REQUESTED",
                        "#1 rel-1 OPEN #4, rel-2 REQUESTED");
    }

    @Test
    void theFailureOfAnEarlierRequestIsNoAnswerToALaterOne() {
        var fix = mergedFix();
        var pause = pausedAt(PUSH, fix, "/cherry-pick rel-1");
        github.on(OPENING).fails(422);

        interrupt(fix, "/cherry-pick rel-1");
        pause.release();
        story.timePasses(Duration.ofMinutes(1));

        assertThat(status(fix)).containsExactly("| `rel-1` | Open: #2. | @carol |");
    }

    @Test
    void thatTheBranchHasTheSourceIsNoAnswerAboutAnotherPullRequest() {
        mergedGuide();
        var fix = mergedFix();
        repo.commit("rel-1", FIX);

        var pause = pausedAt(FETCH, fix, "/cherry-pick rel-1");
        interrupt(fix, "/cherry-pick rel-1 #1");
        pause.release();

        assertThat(onlyPullInto("rel-1").changedFiles()).containsExactly("docs.md");
    }

    @Test
    void aPullRequestThatCannotBeAddedIsNamedAndHindersNoOther() {
        repo.commit("rel-1", Edits.of("docs.md", "Other.\n"));
        mergedGuide();
        merged(alice.opensPullRequest("Limits", Edits.of("limits.go", "1\n")));
        var fix = mergedFix();

        var pause = pausedAt(OPENING, fix, "/cherry-pick rel-1");
        interrupt(fix, "/cherry-pick rel-1 #1");
        pause.release();
        assertThat(fix.replies())
                .last()
                .asString()
                .startsWith("@carol")
                .contains("It lacks #1. The joint pick conflicts in `docs.md`.");

        // The answer to this push is lost, so the next try finds the commits there and the description old.
        github.on(PUSH).disconnectsAfterTakingEffect();
        carol.comments(fix, "/cherry-pick rel-1 #2");
        story.timePasses(Duration.ofMinutes(1));
        assertThat(onlyPullInto("rel-1").body()).contains("Cherry pick of #2 #3 on rel-1.");
    }

    @Test
    void aPullRequestNamedAsTheBackportMergesGetsANewOne() {
        mergedGuide();
        var fix = mergedFix();
        var first = backport(fix, "rel-1");

        var pause = pausedAt("GET */info/refs", fix, "/cherry-pick rel-1 #1");
        story.withoutWaiting(() -> bob.merges(first));
        pause.release();
        story.timePasses(Duration.ofMinutes(1));

        assertThat(repo.pullRequestsInto("rel-1"))
                .map(Pull::changedFiles)
                .containsExactly(List.of(RETRY), List.of("docs.md"));
        assertThat(first.body()).doesNotContain("#1");
    }

    @Test
    void aRepeatDoesNotUndoTheAcceptanceOfAProposal() {
        var fix = mergedFix();
        repo.commit("rel-1", Edits.of(RETRY, retry(3).replace("How often to try", "Tries")));
        bob.comments(fix, "/cherry-pick rel-1");

        var pause = pausedAt("GET */info/refs", fix, "/cherry-pick resolve rel-1");
        interrupt(fix, "/cherry-pick rel-1");
        pause.release();

        assertThat(onlyPullInto("rel-1").labels()).containsExactly("cherrypick-resolved");
    }

    @Test
    void aSkipDuringThePushOpensNothingAndLeavesNoBranch() {
        var fix = mergedFix();

        var pause = pausedAt(PUSH, fix, "/cherry-pick rel-1");
        interrupt(fix, "/cherry-pick skip rel-1");
        pause.release();

        assertThat(board()).containsExactly("#1 rel-1 SKIPPED");
        assertThat(pushedBranches()).isEmpty();
    }

    @Test
    void aWithdrawnRequestAddsNothingToAnOpenBackport() {
        mergedGuide();
        var fix = mergedFix();
        var open = backport(fix, "rel-1");

        var pause = pausedAt("GET */info/refs", fix, "/cherry-pick rel-1 #1");
        interrupt(fix, "/cherry-pick cancel rel-1");
        pause.release();

        assertThat(open.changedFiles()).containsExactly(RETRY);
        assertThat(board()).containsExactly("#2 rel-1 OPEN #3");

        bob.comments(fix, "/cherry-pick rel-1");
        assertThat(open.changedFiles()).containsExactly(RETRY);
    }

    @Test
    void aWithdrawalThatIsTooLateIsToldSoAndStillEndsTheChain() {
        var fix = mergedFix();

        var pause = pausedAt(OPENING, fix, "/cherry-pick rel-1 rel-2");
        interrupt(fix, "/cherry-pick cancel rel-1");
        pause.release();

        assertThat(fix.replies()).last().asString().contains("too late", "To abandon it, close #2.");
        assertThat(onlyPullInto("rel-1").body()).doesNotContain("rel-2");
        bob.merges(onlyPullInto("rel-1"));
        assertThat(targets()).containsExactly("rel-1");
    }

    @Test
    void aBranchThatIsTakenOutOfTheChainStaysOut() {
        var fix = mergedFix();

        var pause = pausedAt(OPENING, fix, "/cherry-pick rel-1 rel-2 rel-3");
        interrupt(fix, "/cherry-pick cancel rel-2");
        pause.release();

        assertThat(onlyPullInto("rel-1").body()).contains("/cherrypick rel-3\n");
        bob.merges(onlyPullInto("rel-1"));
        assertThat(targets()).containsExactly("rel-1", "rel-3");
    }

    @Test
    void whatACrashLeftIsFoundAfterAWithdrawal() {
        settings("on_conflict: draft-pr");
        clashOn("rel-2");
        var fix = mergedFix();

        withdrawAndCrashAfter(PUSH, fix, "rel-1");
        assertThat(pushedBranches()).isEmpty();

        withdrawAndCrashAfter(OPENING, fix, "rel-2");
        assertThat(onlyPullInto("rel-2").labels()).containsExactly("do-not-merge/hold");
        assertThat(fix.replies()).last().asString().contains("too late", "close #2.");
        assertThat(board()).containsExactly("#1 rel-1 DROPPED, rel-2 CONFLICTED #2 [net/retry.go], rel-3 DROPPED");
    }

    private void withdrawAndCrashAfter(String step, Pull source, String target) {
        var pause = github.on(step).pausesAfterTakingEffect();
        story.withoutWaiting(() -> bob.comments(source, "/cherry-pick " + target + " rel-3"));
        pause.awaitRequest();
        story.withoutWaiting(() -> carol.comments(source, "/cherry-pick cancel " + target));
        awaitReply(source, "Withdrew the backport to `" + target);
        story.botStops();
        pause.release();
        story.botStarts();
        story.timePasses(Duration.ofMinutes(2));
    }

    @Test
    void aSecondRevertIsLinkedToTheFirst() {
        var fix = mergedFix();

        var pause = pausedAt(OPENING, fix, "/revert");
        interrupt(fix, "/revert");
        pause.release();

        assertThat(fix.replies()).last().asString().startsWith("@carol The revert on `main`, #2, is already open");
    }

    @Test
    void aRequestThatArrivesLateDoesNotEndANewerSkip() {
        var fix = mergedFix();
        var late = github.webhooks().drop(() -> bob.comments(fix, "/cherry-pick rel-1"));
        carol.comments(fix, "/cherry-pick skip rel-1");

        late.forEach(github.webhooks()::redeliver);

        assertThat(board()).containsExactly("#1 rel-1 SKIPPED");
        assertThat(onlyReply(fix)).startsWith("@bob").contains("not wanted on `rel-1`");
    }

    private Pause pausedAt(String step, Pull source, String command) {
        var pause = github.on(step).pauses();
        story.withoutWaiting(() -> bob.comments(source, command));
        pause.awaitRequest();
        return pause;
    }

    /** Returns once the command is stored. Comments are posted only after that, and the second line gets one. */
    private void interrupt(Pull source, String command) {
        story.withoutWaiting(() -> carol.comments(source, command + "\n/cherry-pick cancel none"));
        awaitReply(source, "`none`");
    }

    private static void awaitReply(Pull source, String words) {
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> source.replies().stream().anyMatch(reply -> reply.contains(words)));
    }
}
