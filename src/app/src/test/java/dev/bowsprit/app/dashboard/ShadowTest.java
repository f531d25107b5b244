package dev.bowsprit.app.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Issue;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A dry run beside Prow, whose part a person plays. */
class ShadowTest {
    private static final String HOLD = "do-not-merge/hold";
    private static final String POOL =
            "tide: {queries: [{repos: [acme/widgets], labels: [lgtm], missingLabels: [" + HOLD + "]}]}\n";
    private static final String JOBS = """
            presubmits:
              acme/widgets:
              - {name: unit, always_run: true, decorate: true, spec: {containers: [{image: shell, command: ["true"]}]}}
              - {name: soak, optional: true, decorate: true, spec: {containers: [{image: shell, command: ["true"]}]}}
            """;

    @RegisterExtension
    final Story story = Story.withPlugins("hold").dryRun();

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person prow = story.member("prow");

    @Test
    void whatProwWroteFirstDecidesNothingAndWhatPeopleDidIsNoDifference() {
        enable("hold, lgtm, lifecycle, size");
        var pr = alice.opensPullRequest("Retry uploads");
        var issue = alice.opensIssue("Slow", "");

        story.github().webhooks().delay(() -> {
            prow.labels(pr, "size/XS", "owned-by-nobody");
            bob.comments(pr, "/lgtm\n/hold");
            prow.assigns(pr, bob);
            prow.labels(pr, "lgtm", HOLD);
            alice.unlabels(pr, HOLD);
            alice.assigns(pr, alice);
            alice.comments(issue, "/close");
            prow.closes(issue);
        });
        alice.reopens(issue);

        assertThat(differences()).isEmpty();
        assertThat(report().get("compared").asInt()).isEqualTo(2);
        assertThat(story.github().writes()).isEmpty();
    }

    @Test
    void differencesHaveReasonsAndTheManualExplainsSome() {
        enable("hold, wip, label, assign, lifecycle");
        var quoted = alice.opensPullRequest("Quoted");
        var lifted = alice.opensPullRequest("Lifted");
        var unfinished = alice.opensPullRequest("WIP: more");
        var issue = alice.opensIssue("Slow", "/assign bob\n/close");
        var undecided = alice.opensPullRequest("Undecided");
        bob.comments(undecided, "/unhold\n/hold");
        bob.comments(quoted, "```\n/hold\n```");
        prow.labels(quoted, HOLD, "kind/bug");
        bob.comments(lifted, "/hold");
        prow.labels(lifted, HOLD);
        story.outsider("nina").comments(lifted, "/unhold");
        prow.unlabels(lifted, HOLD);
        prow.labels(unfinished, "do-not-merge/work-in-progress");
        alice.unlabels(unfinished, "do-not-merge/work-in-progress");

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "1 label do-not-merge/hold false true expected",
                        "1 label kind/bug false true",
                        "2 label do-not-merge/hold true false expected",
                        "3 label do-not-merge/work-in-progress true false expected",
                        "4 assignee bob true false",
                        "4 state null CLOSED OPEN",
                        "5 label do-not-merge/hold true false expected");
        assertThat(admin().text("/shadow"))
                .contains("alice asked for it", "can lift somebody else", "differences-from-prow#plugins");
        assertThat(DashboardClient.anonymous(story.dashboard()).text("/api/shadow"))
                .contains("kind/bug")
                .doesNotContain("asked for it", "can lift somebody else");

        prow.assigns(issue, bob);
        prow.closes(issue);
        assertThat(differences()).noneMatch(line -> line.startsWith("4 "));
        assertThat(story.metrics()
                        .get("bowsprit.shadow.items")
                        .tag("result", "differing")
                        .gauge()
                        .value())
                .isEqualTo(4);

        story.repo().makePrivate();
        assertThat(DashboardClient.anonymous(story.dashboard()).text("/api/shadow"))
                .doesNotContain("acme", "kind/bug");
    }

    @Test
    void aMergeIsJudgedByThePullRequestAndItsBaseAsTheyWereThen() {
        enable("lgtm, hold, trigger");
        story.prowConfig(POOL + JOBS).flag("--job-runner", "local-unsandboxed");
        var tested = alice.opensPullRequest(
                "Tested",
                Edits.of("a", "1").withMessage("One"),
                Edits.of("a", "2").withMessage("Two"));
        var stale = alice.opensPullRequest("Tested on an older base");
        var byHand = alice.opensPullRequest("Merged by hand");
        List.of(tested, stale, byHand).forEach(pr -> passes(pr, "unit"));
        passes(byHand, "soak");

        story.github().webhooks().reverse(() -> {
            reviews(tested);
            prow.rebaseMerges(tested);
            bob.comments(tested, "/hold");
            prow.labels(tested, HOLD);
        });
        story.timePasses(Duration.ofMinutes(1));
        reviews(stale);
        prow.merges(stale);
        story.timePasses(Duration.ofMinutes(1));
        alice.merges(byHand);

        assertThat(differences()).containsExactlyInAnyOrder("2 merge null false true", "3 job soak false true");
        assertThat(admin().text("/shadow")).contains("unit");
    }

    @Test
    void aBatchExplainsAMissingTestAndNothingElse() {
        enable("lgtm, hold, trigger");
        story.prowConfig(POOL + JOBS).flag("--job-runner", "local-unsandboxed");
        var batch = Stream.of("One", "Two", "Unreviewed")
                .map(alice::opensPullRequest)
                .toList();
        batch.forEach(pr -> passes(pr, "unit"));
        batch.subList(0, 2).forEach(this::reviews);
        alice.pushes(story.repo(), "main", Edits.of("moved", "1"));

        batch.forEach(prow::merges);

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "1 merge null false true expected",
                        "2 merge null false true expected",
                        "3 merge null false true");
        assertThat(admin().text("/shadow")).contains("differences-from-prow#components");

        int reads = story.github().requests("GET */issues/*/events*").size();
        story.timePasses(Duration.ofMinutes(20));
        assertThat(story.github().requests("GET */issues/*/events*"))
                .isNotEmpty()
                .hasSize(reads);
    }

    @Test
    void tideMakesNoTrialAndNeitherDoesADryRun() {
        story.prowConfig(POOL).configure("""
                plugins: {acme: {plugins: [lgtm, hold]}}
                bowsprit: {previous_logins: [prow], tide: {acme: {test_on: pull_request}}}
                """);
        var pr = alice.opensPullRequest("Retry uploads");
        reviews(pr);
        assertThat(differences()).isEmpty();

        prow.merges(pr);

        assertThat(differences()).containsExactly("1 merge null false true expected");
        assertThat(story.github().writes()).isEmpty();
    }

    @Test
    void nothingEntersOrLeavesGitHubsQueueAndNoBranchIsUpdated() {
        enable("hold");
        story.prowConfig(POOL);
        story.repo().createBranch("rel-1").requireMergeQueue("main");
        story.repo().requireChecks("rel-1", "build").requireUpToDate("rel-1");
        story.repo().addCollaborator(alice, "write");
        var queued = alice.opensPullRequest("Queued");
        var behind = alice.opens(NewPull.titled("Behind").into("rel-1"));
        alice.pushes(story.repo(), "rel-1", Edits.of("moved", "1"));
        passes(behind, "build");
        List.of(queued, behind).forEach(pr -> bob.labels(pr, "lgtm"));
        assertThat(differences()).contains("1 merge null true false");
        assertThat(queued.mergeGroup()).isEmpty();

        bob.enqueues(queued);
        bob.labels(queued, HOLD);

        assertThat(differences()).isEmpty();
        assertThat(queued.mergeGroup()).isPresent();
        assertThat(story.github().writes()).isEmpty();
    }

    @Test
    void commandsThatProwReadsOtherwiseAreExpectedToDiffer() {
        story.repo().has("OWNERS", "approvers: [bob]\n");
        enable("approve, assign");
        var pr = alice.opensPullRequest("Retry uploads");
        bob.comments(pr, "/approve");
        prow.labels(pr, "approved");
        bob.comments(pr, "/lgtm cancel\n/assign @alice, @bob");
        prow.unlabels(pr, "approved");
        bob.comments(alice.opensPullRequest("Overlooked"), "/approve");

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "1 label approved true false expected",
                        "1 assignee alice true false expected",
                        "1 assignee bob true false expected",
                        "2 label approved true false");
    }

    @Test
    void whatOwnersFilesDecideIsComparedAndExplained() {
        story.repo()
                .has("OWNERS", "approvers: [bob]\n")
                .has("api/OWNERS", "options: {no_parent_owners: true}\napprovers: [carol]\nlabels: [area/api]\n")
                .has("api/v1.go", "package api\n")
                .createLabels("area/api")
                .createBranch("rel-1");
        story.member("carol");
        story.configure("""
        plugins: {acme: {plugins: [approve, blockade, owners-label]}}
        blockades: [{repos: [acme], branchregexp: main, blockregexps: [^api/]}]
        bowsprit: {previous_logins: [prow]}
        """);
        var renamed = alice.opensPullRequest("Renamed", Edits.none().renaming("api/v1.go", "v1.go"));
        bob.comments(renamed, "/approve");
        prow.labels(renamed, "approved");
        var retargeted = alice.opens(NewPull.titled("Retargeted").into("rel-1").changing(Edits.of("api/v2.go", "2")));
        prow.labels(retargeted, "area/api");
        var erased = alice.opensPullRequest("Erased");
        var approval = bob.comments(erased, "/approve");
        prow.labels(erased, "approved");
        bob.comments(alice.opensPullRequest("Remark"), "/approve and cancel the old one");
        var overlooked = alice.opensPullRequest("Overlooked", Edits.of("api/v3.go", "3"));

        story.timePasses(Duration.ofMinutes(3));
        alice.retargets(retargeted, "main");
        bob.deletes(approval);
        prow.labels(overlooked, "area/api");

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "1 label approved false true expected",
                        "1 label area/api true false expected",
                        "1 label do-not-merge/blocked-paths true false expected",
                        "2 label do-not-merge/blocked-paths true false expected",
                        "3 label approved false true expected",
                        "4 label approved true false expected",
                        "5 label do-not-merge/blocked-paths true false");
    }

    @Test
    void theRowsOfOtherPluginsExplainTheirDifferencesAndNoMore() {
        story.repo().createLabels("sig/node", "sig/apps", "area/dev tools");
        story.configure("""
        plugins: {acme: {plugins: [sigmention, label, lifecycle, invalidcommitmsg, cla, require-matching-label]}}
        require_matching_label: [{org: acme, issues: true, regexp: ^kind/, missing_label: needs-any, grace_period: 1h}]
        bowsprit: {previous_logins: [prow]}
        """);
        var issue = alice.opensIssue("Slow", "> Ask @kubernetes/sig-node-misc\n\nOr @kubernetes/sig-apps-misc");
        var nina = story.outsider("nina");
        nina.comments(issue, "/area dev tools\n/lifecycle stale");
        prow.labels(issue, "sig/node", "lifecycle/stale", "needs-any");
        nina.comments(issue, "/close");
        prow.closes(issue);
        var pr = alice.opensPullRequest("Add the prefix #1");
        prow.labels(pr, "do-not-merge/invalid-commit-message", "cncf-cla: yes");
        alice.opensPullRequest("Fixes #1");

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "1 label sig/node false true expected",
                        "1 label sig/apps true false",
                        "1 label area/dev tools true false expected",
                        "1 label needs-any false true",
                        "1 state null OPEN CLOSED expected",
                        "2 label do-not-merge/invalid-commit-message false true expected",
                        "2 label cncf-cla: yes false true expected",
                        "3 label do-not-merge/invalid-commit-message true false");
    }

    @Test
    void aMergeThatProwHasNotMadeIsListedWhileThePoolWouldMakeIt() {
        enable("lgtm, hold");
        story.prowConfig(POOL);
        var pr = alice.opensPullRequest("Retry uploads");
        reviews(pr);
        assertThat(differences()).containsExactly("1 merge null true false");

        story.botRestarts();
        bob.labels(pr, HOLD);
        assertThat(differences()).isEmpty();

        var issue = alice.opensIssue("Slow", "");
        alice.editsDescription(pr, "Fixes #2");
        bob.unlabels(pr, HOLD);
        prow.merges(pr);
        prow.closes(issue);
        assertThat(differences()).isEmpty();
    }

    @Test
    void whatPeopleDoAfterAMergeDoesNotChangeItsVerdict() {
        enable("hold");
        story.prowConfig(POOL);
        var early = alice.opensPullRequest("Merged too early");
        var sound = alice.opensPullRequest("Held too late");
        bob.labels(sound, "lgtm");

        story.github().webhooks().delay(() -> {
            prow.merges(early);
            bob.labels(early, "lgtm");
            prow.merges(sound);
            bob.labels(sound, HOLD);
        });

        assertThat(differences()).containsExactly("1 merge null false true");
    }

    @Test
    void reviewersAreComparedByNumber() {
        story.repo().has("OWNERS", "reviewers: [bob, carol, dana, erin]\n");
        var others = Stream.of("carol", "dana", "erin").map(story::member).toList();
        enable("blunderbuss");
        var both = alice.opensPullRequest("Two");
        var one = alice.opensPullRequest("One");
        prow.requestsReview(both, bob);
        prow.requestsReview(both, others.get(0));
        bob.approves(both);
        prow.requestsReview(one, bob);
        var twice = alice.opens(NewPull.titled("Two rounds").asDraft());
        alice.marksReady(twice);
        others.forEach(reviewer -> prow.requestsReview(twice, reviewer));

        assertThat(differences()).containsExactlyInAnyOrder("2 reviewers null 2 1", "3 reviewers null 2 3 expected");
    }

    @Test
    void backportsArePickedEvenIfProwIsQuicker() {
        story.repo().createBranch("rel-1").createBranch("rel-2");
        enable("cherrypick");
        var fix = alice.opensPullRequest("Retry uploads");
        alice.merges(fix);
        story.github().webhooks().delay(() -> {
            bob.comments(fix, "/cherry-pick rel-1\n/cherry-pick rel-2");
            backports(fix, "rel-1");
        });
        assertThat(differences()).containsExactly("1 backport rel-2 true false");

        backports(fix, "rel-2");
        assertThat(differences()).isEmpty();

        story.repo().createBranch("rel-3");
        bob.comments(fix, "```\n/cherry-pick rel-3\n```");
        backports(fix, "rel-3");
        assertThat(differences()).containsExactly("1 backport rel-3 false true expected");
        assertThat(story.github().writes()).isEmpty();
    }

    @Test
    void whatProwDidBeforeTheDryRunStands() {
        enable("hold");
        story.botStops();
        var pr = alice.opensPullRequest("Retry uploads");
        prow.labels(pr, HOLD);
        story.timePasses(Duration.ofMinutes(1));
        story.botStarts();
        bob.comments(pr, "Any news?");

        assertThat(differences()).isEmpty();
        assertThat(report().get("agreeing").asInt()).isOne();
    }

    private void enable(String plugins) {
        story.configure("plugins: {acme: {plugins: [" + plugins + "]}}\nbowsprit: {previous_logins: [prow]}");
    }

    private void reviews(Issue pr) {
        bob.comments(pr, "/lgtm");
        prow.assigns(pr, bob);
        prow.labels(pr, "lgtm");
    }

    private void passes(Pull pr, String job) {
        var description = "Job succeeded. BaseSHA:" + story.repo().tip("main");
        prow.setsStatus(story.repo(), pr.head(), Status.of(job, Status.State.SUCCESS, description));
    }

    private void backports(Pull fix, String target) {
        prow.opens(NewPull.titled("[" + target + "] " + fix.title())
                .into(target)
                .describedAs("This is an automated cherry-pick of #" + fix.ref().number()));
    }

    /** Once all has been quiet for long enough. */
    private List<String> differences() {
        story.timePasses(Duration.ofMinutes(5));
        return report().get("differences")
                .valueStream()
                .map(found -> Stream.of("number", "kind", "name", "ours", "theirs")
                                .map(member -> found.get(member).asText())
                                .collect(Collectors.joining(" "))
                        + (found.get("expected").asBoolean() ? " expected" : ""))
                .toList();
    }

    private JsonNode report() {
        return admin().json("/api/shadow");
    }

    private DashboardClient admin() {
        return DashboardClient.admin(story.dashboard());
    }
}
