package dev.bowsprit.app.dashboard;

import static dev.bowsprit.app.dashboard.BusyProject.pageOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.SandboxBot;
import dev.bowsprit.sandbox.Story;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the pages say follows what has happened, and every link and form leads somewhere. */
class FactsTest {
    private static final String POOL =
            "tide: {queries: [{orgs: [acme], labels: [approved], missingLabels: [do-not-merge/hold]}]}";

    @RegisterExtension
    final Story story = Story.configuredBy("plugins: {acme: {plugins: [hold, approve]}}");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");

    FactsTest() {
        story.repo().has("OWNERS", "approvers: [bob]\n");
    }

    @Test
    void withoutAPoolThePageHasTheHoldAndNothingWaitsOnceItIsClosed() {
        var pr = alice.opensPullRequest("Retry uploads");
        bob.comments(pr, "/hold");
        assertThat(read(pageOf(pr))).contains("It has the label do-not-merge/hold", "to lift it", "ask bob");

        alice.merges(pr);

        assertThat(read(pageOf(pr))).doesNotContain("It has the label", "ask bob", "Waiting");
    }

    @Test
    void aTitleIsKnownThoughNoPluginKeepsIt() {
        try (var bare = Story.withPlugins("hold")) {
            var pr = bare.member("alice").opensPullRequest("Retry uploads");

            assertThat(DashboardClient.anonymous(bare.dashboard()).text(pageOf(pr)))
                    .contains("Retry uploads");
        }
    }

    @Test
    void aConflictShowsWhenTheBaseMovesAndGoesWhenItMovesBack() {
        story.prowConfig(POOL).repo().has("a.txt", "1\n");
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "2\n"));

        bob.pushes(story.repo(), "main", Edits.of("a.txt", "3\n"));
        story.timePasses(Duration.ofMinutes(2));
        assertThat(read(pageOf(pr))).contains("It conflicts with the base branch");

        bob.pushes(story.repo(), "main", Edits.of("a.txt", "1\n"));
        story.timePasses(Duration.ofMinutes(2));
        assertThat(read(pageOf(pr))).doesNotContain("It conflicts with the base branch");
    }

    @Test
    void aRefusedMergeStaysOnThePoolsPageUnderItsLatestTitle() {
        story.prowConfig(POOL);
        var pr = alice.opensPullRequest("Retry uploads");
        pr.refuseMerges("Signatures are required");
        bob.comments(pr, "/approve");
        story.timePasses(Duration.ofMinutes(1));

        alice.retitles(pr, "Retry downloads");

        var pools = anonymous().json("/api/pools");
        assertThat(pools.at("/keptOut/0/pull/title").asText()).isEqualTo("Retry downloads");
        assertThat(pools.at("/history/0/titles/0/title").asText()).isEqualTo("Retry downloads");
        assertThat(read("/pools"))
                .contains("Kept out", "Signatures are required")
                .doesNotContain("Retry uploads");
    }

    @Test
    void aMemberThatIsNotBeingTestedSaysWhy() {
        story.prowConfig(POOL).alsoConfigure("bowsprit: {tide: {acme: {test_on: pull_request}}}");
        var pr = alice.opensPullRequest("Retry uploads");
        pr.startsWorkflow("build").ends("success");
        bob.pushes(story.repo(), "main", Edits.of("a.txt", "1\n"));
        bob.comments(pr, "/approve");
        story.timePasses(Duration.ofMinutes(1));

        assertThat(read("/pools")).contains("To be tested", "no writer has vouched");
        assertThat(read(pageOf(pr))).contains("Number 1 in").doesNotContain("Not mergeable");
    }

    @Test
    void whileGitHubIsDownEveryNameIsBeingChecked() {
        var pr = alice.opensPullRequest("Retry uploads");
        story.github().on("GET /repos/acme/widgets").always().fails(502);
        story.botRestarts();

        for (var path : List.of(pageOf(pr), "/pr/acme/made-up/1", "/runs/1", "/runs?repo=widgets")) {
            var answer = anonymous().get(path);
            assertThat(answer.statusCode()).as(path).isEqualTo(503);
            assertThat(answer.body()).contains("being checked");
        }
        assertThat(read("/")).contains("being checked").doesNotContain("No repository");

        story.github().recovers();
        story.timePasses(Duration.ofMinutes(1));
        assertThat(read(pageOf(pr))).contains("Retry uploads").doesNotContain("being checked");
        assertThat(anonymous().status("/pr/acme/made-up/1")).isEqualTo(404);
    }

    @Test
    void parkedWorkSaysWhatItIsAndWhatBecameOfIt() {
        var pr = alice.opensPullRequest("Retry uploads");
        story.github().on("POST */labels").always().fails(422);
        bob.comments(pr, "/hold for now");
        story.timePasses(Duration.ofMinutes(1));
        var admin = DashboardClient.admin(story.dashboard());
        var drop = "/parked/" + admin.json("/api/parked").at("/parked/0/id") + "/drop";

        var expired = anonymous().with("Referer", "https://bot.example/health").post(drop, "");
        assertThat(afterSignInFrom(expired.body())).isEqualTo("/health");
        assertThat(expired.body()).contains("href=\"/health\">Go back");
        assertThat(anonymous()
                        .with("Referer", "https://bot.example//other.example")
                        .post(drop, "")
                        .body())
                .doesNotContain("other.example");
        assertThat(admin.text(drop)).contains("Drop this work?", "/hold for now", "href=\"" + pageOf(pr));
        assertThat(story.parkedWork()).hasSize(1);

        assertThat(admin.text(target(admin.post(drop, "")))).contains("The work is dropped");
        assertThat(admin.text(target(admin.post(drop, "")))).contains("no longer parked");
        assertThat(story.parkedWork()).isEmpty();
    }

    @Test
    void filtersAndSearchesEndSomewhere() {
        alice.opensPullRequest("Retry uploads");

        assertThat(anonymous().json("/api/runs?repo=Widgets").at("/repo").asText())
                .isEqualTo("acme/widgets");
        assertThat(read("/runs?repo=widgets&state=failure")).contains("selected>Failed", ">Clear<");
        assertThat(read("/runs?pull=1")).contains("No run matches", "href=\"/runs\">Clear<");
        assertThat(List.of("repo=made-up", "repo=acme/made-up", "state=green"))
                .allSatisfy(
                        query -> assertThat(anonymous().get("/runs?" + query).body())
                                .contains("href=\"/runs\">Clear the filter"));
        assertThat(afterSignInFrom(read("/sign-in?next=/health"))).isEqualTo("/health");
        assertThat(afterSignInFrom(read("/runs?job=a%20b&state=failure"))).isEqualTo("/runs?job=a%20b&state=failure");
        assertThat(read("/backports/acme/widgets?state=will_conflict")).contains("value=\"will_conflict\" selected");
        assertThat(List.of("/runs", "/pr/acme/widgets", "/backports/acme/widgets"))
                .allSatisfy(list -> assertThat(read(list + "?before=1")).contains("Nothing older", ">Newest<"));
        assertThat(read("/commands?q=approver")).contains("/approve [remark...]", "For approvers of the changed files");
        assertThat(List.of("undo+hold", "how+do+I+lift+a+hold%3F", "pause"))
                .allSatisfy(words -> assertThat(read("/commands?q=" + words)).contains("/hold cancel"));
        assertThat(read("/commands?q=unapprove")).contains("/approve cancel");
    }

    private String afterSignInFrom(String page) {
        var next = Pattern.compile("/sign-in\\?(next=[^\"]*)")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return target(anonymous().post("/sign-in", next + "&token=" + SandboxBot.ADMIN_TOKEN));
    }

    private static String target(HttpResponse<String> redirect) {
        return redirect.headers().firstValue("Location").orElseThrow();
    }

    private String read(String path) {
        return anonymous().text(path);
    }

    private DashboardClient anonymous() {
        return DashboardClient.anonymous(story.dashboard());
    }
}
