package dev.bowsprit.plugins.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.support.report.Pools;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Trials through real git, with a workflow that each test plays by hand. */
class TrialTest extends PoolStory {
    private static final String QUEUE = "bowsprit/queue/";

    @BeforeEach
    void aliceMayWrite() {
        repo.addCollaborator(alice, "write");
    }

    @Test
    void ofTwoThatFailTogetherOneIsEjectedUntilItIsRequeued() throws IOException {
        story.configure("plugins: {acme: {plugins: [hold, wip]}}\n");
        trials("");
        var left = built("left");
        var right = built("right");
        reviewed(left);
        reviewed(right);

        assertThat(left.isMerged()).isTrue();
        var draft = onlyDraft();
        assertThat(draft.file("left")).isPresent();
        assertThat(tideOf(right)).isEqualTo("PENDING Testing in #3: build");
        assertThat(page("pools")).contains("/acme/widgets/pull/3\">draft #3</a>", "Needs <bdi>build");
        assertThat(page("api/pools"))
                .contains("\"trials\":[{\"pulls\":[2],\"commit\":\"" + draft.head(), "\"draft\":3");
        bob.comments(draft, "/hold");
        alice.comments(right, "/why");
        assertThat(right.replies().get(0)).contains("It is in the trial #3. That awaits `build` until 20");

        draft.startsWorkflow("build").fails();
        moveBase();
        story.outsider("oscar").comments(right, "/requeue");
        assertThat(List.of(draft.labels(), draft.replies(), draft.statuses())).allMatch(List::isEmpty);
        assertThat(right.replies())
                .hasSize(3)
                .element(1)
                .asString()
                .contains("has left the merge queue. The trial #3", "`build`");
        assertThat(tideOf(right))
                .isEqualTo("PENDING Not mergeable. Ejected: build failed in a trial. Push a fix, or comment /requeue.");
        assertNothingLeft();

        alice.comments(right, "/requeue");
        passes(onlyDraft());
        assertThat(right.isMerged()).isTrue();
        assertNothingLeft();
    }

    @Test
    void aFailedBatchIsSplitAndNoTreeRunsTwice() {
        trials("test_depth: 1");
        var pulls = stale(built("a"), built("b"), built("c"), built("d"));
        var runs = new ArrayList<String>();

        while (!drafts().isEmpty()) {
            var draft = onlyDraft();
            runs.add(membersOf(draft));
            if (runs.size() == 2) {
                story.botRestarts();
            }
            draft.startsWorkflow("build").ends(draft.file("c").isPresent() ? "failure" : "success");
        }

        assertThat(runs).containsExactly("abcd", "ab", "abc", "abd");
        assertThat(pulls).extracting(Pull::isMerged).containsExactly(true, true, false, true);
        assertThat(pulls).extracting(pr -> pr.replies().size()).containsExactly(0, 0, 1, 0);
        assertThat(history()).containsSubsequence("SPLIT [1, 2, 3, 4]", "SPLIT [3, 4]", "EJECT [3]");

        alice.squashes(pulls.get(2));
        pulls.get(2).startsWorkflow("build").passes();
        assertThat(pulls.get(2).replies())
                .as("ejections, the second for the tree of the first trial")
                .hasSize(2);
        assertNothingLeft();
    }

    @Test
    void aHigherPriorityOvertakesAndAConflictWaitsForThoseAhead() {
        configure("priority: [{labels: [urgent]}]");
        trials("test_depth: 2, test_batch: 1");
        var rival = built(alice.opensPullRequest("Rival", Edits.of("a", "another text")));
        var pulls = stale(built("a"), built("b"), built("c"));
        reviewed(rival);
        var overtaken = drafts().get(1).startsWorkflow("build");
        assertThat(tideOf(pulls.get(2))).isEqualTo("PENDING Waiting behind 3 for a trial.");

        bob.labels(pulls.get(2), "urgent");

        assertThat(overtaken.state()).isEqualTo("cancelled");
        assertThat(drafts()).extracting(TrialTest::membersOf).containsExactly("c", "ac");
        bob.unlabels(pulls.get(1), "lgtm");
        passes(drafts().get(0));
        assertThat(drafts()).as("#2 conflicts with #1").hasSize(1);
        assertThat(pulls).allMatch(pr -> pr.replies().isEmpty());
    }

    @Test
    void eachMemberIsAppliedByItsOwnMethodAndOnTheHistoryOfThoseAhead() {
        configure("rebase_label: rebase");
        trials("test_depth: 1");
        var lower = built("a");
        var upper = alice.opensPullRequest("Upper");
        alice.forcePushes(upper, lower.head());
        alice.pushes(upper, Edits.of("a", "changed again"));
        var third = alice.opensPullRequest(
                "Explain [skip ci]", Edits.of("b", "1").withMessage("[skip ci] Fixes #1"), Edits.of("b", "2"));
        bob.labels(third, "rebase");
        var pulls = stale(lower, built(upper), built(third));

        var draft = onlyDraft();
        assertThat(draft.file("a")).contains("changed again");
        assertThat(draft.commits())
                .hasSize(3)
                .allMatch(commit ->
                        commit.message().matches("chore: test pull request \\d\n\n.*\n\nSigned-off-by: .+ <.+@.+>\n?"));
        passes(draft);

        assertThat(pulls).allMatch(Pull::isMerged);
        assertThat(history()).noneMatch(step -> step.startsWith("DROP"));
    }

    @Test
    void aPushBetweenTwoMergesStopsTheLanding() {
        trials("test_depth: 1");
        var pulls = stale(built("a"), built("b"));
        github.on(MERGE).isPrecededBy(this::moveBase);

        passes(onlyDraft());

        assertThat(pulls).extracting(Pull::isMerged).containsExactly(true, false);
        assertThat(history()).containsSubsequence("DROP [2]", "TRIAL [2]");
    }

    @Test
    void aWorkflowThatSkipsDraftsDoesNotHideBehindAnotherWithAJobOfTheSameName() {
        trials("");
        var pr = alice.opensPullRequest("Add a", Edits.of("a", "a"));
        Stream.of("client", "server")
                .forEach(name -> pr.startsWorkflow(name).ends("success", Map.of("test", "success")));
        stale(pr);
        var draft = onlyDraft();
        var client = draft.startsWorkflow("client");

        draft.startsWorkflow("server").ends("skipped", Map.of("test", "skipped"));
        client.ends("success", Map.of("test", "success"));

        assertThat(pr.isMerged()).isFalse();
        assertThat(pr.replies()).singleElement().asString().contains("`test`", "was skipped");
    }

    @Test
    void whereGitHubHasNoDraftsTheMembersAreToldAndNoBranchIsLeft() {
        trials("");
        var refusal = "{\"message\": \"Draft pull requests are not supported in this repository.\"}";
        github.on("POST */pulls").always().answers(422, Map.of(), refusal);

        var pr = stale(built("a")).get(0);
        story.timePasses(Duration.ofSeconds(15));

        assertThat(pr.replies()).singleElement().asString().contains("Draft pull requests are not supported");
        assertNothingLeft();
    }

    @Test
    void silenceIsToldOnceAndThenTheMembersGoSingly() {
        trials("test_depth: 1, test_timeout: 1m");
        var pulls = stale(built("a"), built("b"));

        story.timePasses(Duration.ofSeconds(65));
        assertThat(tideOf(pulls.get(0)))
                .isEqualTo("PENDING Not mergeable. Its trial gave no result: build never reported.");
        story.timePasses(Duration.ofSeconds(15));
        assertThat(membersOf(onlyDraft())).hasSize(1);
        story.timePasses(Duration.ofMinutes(2));

        assertThat(pulls).noneMatch(Pull::isMerged).allMatch(pr -> pr.replies().size() == 1);
    }

    @Test
    void aRefusedPushAndAChangedDraftAreToldAndLeaveNothing() {
        trials("");
        repo.refusePushes(QUEUE, "Cannot create ref due to creations being restricted.");
        var pr = stale(built("a")).get(0);
        story.timePasses(Duration.ofSeconds(15));
        assertThat(pr.replies()).singleElement().asString().contains("GitHub refused it", "creations being restricted");

        repo.acceptPushes();
        alice.comments(pr, "/requeue");
        bob.closes(onlyDraft());
        assertNothingLeft();
        alice.comments(pr, "/requeue");
        bob.pushes(onlyDraft());

        assertThat(pr.replies()).hasSize(2).last().asString().contains("its draft was closed, pushed to or moved");
        assertThat(pr.isMerged()).isFalse();
        assertNothingLeft();
    }

    @Test
    void aLostAnswerOpensNoSecondDraftAndALostStoreLeavesNoOrphan() {
        trials("");
        repo.createBranch(QUEUE + "main/by-hand");
        github.on("POST */pulls").failsAfterTakingEffect(502);
        var pr = stale(built("a")).get(0);
        story.timePasses(A_MOMENT);
        var orphan = onlyDraft();

        story.botLosesItsData();
        story.timePasses(ONE_SYNC);
        assertThat(orphan.isOpen()).isFalse();
        passes(onlyDraft());

        assertThat(pr.isMerged()).isTrue();
        assertThat(repo.branches()).containsExactlyInAnyOrder("main", QUEUE + "main/by-hand");
    }

    @Test
    void turningOffThePoolOrItsTrialsLeavesNothing() {
        trials("");
        var pr = stale(built("a")).get(0);
        var run = onlyDraft().startsWorkflow("build");

        story.prowConfig("tide: {}\n");
        story.timePasses(ONE_SYNC);
        assertThat(run.state()).isEqualTo("cancelled");
        assertNothingLeft();

        configure("");
        story.timePasses(ONE_SYNC);
        assertThat(drafts()).hasSize(1);

        story.configure("plugins: {}\n");
        story.timePasses(ONE_SYNC);
        assertNothingLeft();
        assertThat(pr.isMerged()).isTrue();
        assertThat(pr.replies()).isEmpty();
    }

    @Test
    void oneThatGitHubMayRefuseDoesNotShareATrial() {
        repo.requireReviews("main", 1);
        trials("test_depth: 1");
        var pulls = List.of(built("a"), built("b"), built("c"));
        pulls.subList(0, 2).forEach(bob::approves);
        stale(pulls.toArray(Pull[]::new));
        assertThat(membersOf(onlyDraft())).isEqualTo("ab");

        bob.requestsChanges(pulls.get(1), "No.");
        assertThat(membersOf(onlyDraft())).isEqualTo("a");
        passes(onlyDraft());
        assertThat(pulls).extracting(Pull::isMerged).containsExactly(true, false, false);
    }

    @Test
    void aStrangersCodeIsPushedOnlyOnAWritersWordForItsHead() {
        trials("");
        var oscar = story.outsider("oscar");
        var reader = story.outsider("rita");
        repo.addCollaborator(reader, "read");
        var pr = oscar.opensPullRequest("Tidy");
        var first = pr.head();
        bob.comments(pr, "/ok-to-test");
        oscar.pushes(pr);
        stale(built(pr));
        bob.approvesCommit(pr, first, "");
        reader.approves(pr);
        bob.labels(pr, "ok-to-test");
        assertThat(tideOf(pr)).startsWith("PENDING Not mergeable. Needs /lgtm");
        assertNothingLeft();

        bob.comments(pr, "/lgtm");
        assertThat(drafts()).hasSize(1);
        bob.comments(pr, "/lgtm cancel");
        assertNothingLeft();
    }

    @Test
    void aBranchIsTestedWithOurJobsBesideItAndRetriedOnce() {
        var ci = new ScriptedCi();
        story.install(ci).configure("plugins: {acme: {plugins: [scripted]}}\n");
        extras("test_on: branch, test_contexts: [e2e], retries: 1");
        var pr = reviewed(built("a"));

        bob.setsStatus(repo, trialBranches().get(0), Status.of("e2e", Status.State.SUCCESS, ""));
        ci.end(story, List.of(1), false);
        assertThat(tideOf(pr))
                .startsWith("PENDING Testing in " + trialBranches().get(0) + ": e2e");
        ci.end(story, List.of(1), true);
        assertThat(pr.isMerged()).isFalse();
        bob.setsStatus(repo, trialBranches().get(0), Status.of("e2e", Status.State.SUCCESS, ""));

        assertThat(pr.isMerged()).isTrue();
        assertThat(pr.replies()).isEmpty();
        assertThat(repo.pullRequests()).hasSize(1);
    }

    @Test
    void aDryRunPushesNothing() {
        trials("");
        story.dryRun();
        stale(built("a"));
        story.timePasses(ONE_SYNC);

        assertThat(github.writes()).isEmpty();
        assertThat(history()).containsExactly("TRIAL [1]");
        assertNothingLeft();
    }

    private void trials(String moreKeys) {
        extras("test_on: pull_request, " + moreKeys);
    }

    private Pull built(String file) {
        return built(alice.opensPullRequest("Add " + file, Edits.of(file, file)));
    }

    private Pull built(Pull pr) {
        passes(pr);
        return pr;
    }

    private void passes(Pull pr) {
        pr.startsWorkflow("build").passes();
    }

    /** Makes them ready at one moment, on a base that has moved since their own runs. */
    private List<Pull> stale(Pull... pulls) {
        var blocker = blocker("Wait");
        Stream.of(pulls).forEach(this::reviewed);
        moveBase();
        bob.closes(blocker);
        return List.of(pulls);
    }

    private List<Pull> drafts() {
        return repo.pullRequests().stream()
                .filter(pr -> pr.isOpen() && pr.isDraft())
                .toList();
    }

    private Pull onlyDraft() {
        assertThat(drafts()).hasSize(1);
        return drafts().get(0);
    }

    private List<String> trialBranches() {
        return repo.branches().stream()
                .filter(branch -> branch.startsWith(QUEUE))
                .toList();
    }

    private List<String> history() {
        var steps = new ArrayList<String>();
        story.report(Pools.class)
                .history(RepoName.of(repo.fullName()), 100)
                .forEach(step -> steps.add(0, step.action() + " " + step.pulls()));
        return steps;
    }

    private String page(String path) throws IOException {
        try (var in = story.dashboard().resolve("/" + path).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void assertNothingLeft() {
        assertThat(drafts()).isEmpty();
        assertThat(trialBranches()).isEmpty();
    }

    private static String membersOf(Pull draft) {
        return Stream.of("a", "b", "c", "d")
                .filter(file -> draft.file(file).isPresent())
                .collect(Collectors.joining());
    }
}
