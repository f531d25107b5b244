package dev.bowsprit.app.dashboard;

import static dev.bowsprit.app.dashboard.BusyProject.HOSTILE;
import static dev.bowsprit.app.dashboard.BusyProject.pageOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.SandboxBot;
import dev.bowsprit.sandbox.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Every page of the dashboard in Chromium. */
class PagesInBrowserTest {
    private static final Map<String, String> EMPTY_PAGES = Map.of(
            "/pools", "/why",
            "/runs", "--job-runner",
            "/backports/acme/widgets", "/cherry-pick",
            "/pr/acme/widgets/1", "config.yaml");

    private static Browser browser;
    private static BusyProject project;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        project = new BusyProject(folder);
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(browser).ifPresent(Browser::close);
        Optional.ofNullable(project).ifPresent(BusyProject::close);
    }

    @AfterEach
    void theConsoleIsQuiet() {
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aPullRequestExplainsItselfAndAHostileTitleStaysText() {
        open("/");
        browser.inspect("home");
        browser.follow("widgets");
        browser.shows("main", HOSTILE, "Retry failed uploads");
        browser.inspect("pulls");

        browser.follow("onerror");

        browser.shows("h1", HOSTILE);
        browser.shows("#merging", "Why it has not merged", "/unhold");
        browser.shows("[data-plugin=approve]", "ask dana", "net/OWNERS", "by bob");
        browser.shows("#jobs", "unit");
        browser.shows("#backports", "release-1.9", "Will conflict");
        browser.shows("#journal", "do-not-merge/hold");
        assertThat(browser.count("main img, main script")).isZero();
        browser.inspect("pull");
    }

    @Test
    void theBoardAndThePoolsShowWhatLandedAndWhatWaits() {
        open("/backports/acme/widgets");
        browser.shows(".board", HOSTILE, "Will conflict", "Conflicted", "Open", "Requested", "POST");
        browser.inspect("backports");

        open("/pools");
        browser.shows("#pools", "Pool connections", "Code freeze");
        browser.shows("#history", "Merge", "#" + project.fix.number());
        browser.inspect("pools");
    }

    @Test
    void aFailedRunLeadsToTheHistoryOfItsJob() {
        open("/runs");
        browser.inspect("runs");
        browser.find("[name=state]").sendKeys("Failed");
        browser.find(".filters button").click();
        browser.shows("[name=state] [selected]", "Failed");
        browser.shows("#runs .rows", "flaky");
        browser.follow("unit");
        browser.shows("#tests", "net.connects", "timed out after 10s");
        browser.shows("#log", "Testing <script>alert(2)</script>");
        browser.shows("#artifacts", "junit.xml");
        browser.inspect("run");

        browser.follow("History of this job");

        browser.shows(".figures", "1 failed on code that also passed");
        assertThat(browser.count(".chart rect.flaky")).isEqualTo(1);
        browser.shows("#runs .rows", "flaky");
        browser.inspect("history");
    }

    @Test
    void aLiveLogGrowsAndShowsOneAttemptAtATime() throws IOException {
        var brake = project.startsWaitingRun();
        var page = project.pageOfRun("job=unit");
        open(page);
        browser.shows("#log", "Testing");
        assertThat(browser.text("#log")).doesNotContain("ok connects");

        // A run that begins anew after a restart writes over its log.
        var log = project.story.dataDirectory().resolve("plugins/jobs" + page + "/build-log.txt");
        Files.writeString(log, Files.readString(log).replace("Testing", "Retried"));

        Files.delete(brake);
        project.awaitEndOf("unit");

        browser.shows("#log", "ok connects");
        browser.shows("#run", "Passed");
        assertThat(browser.text("#log")).containsOnlyOnce("Retried").doesNotContain("Testing");
    }

    @Test
    void aLongLogOpensAtItsEndAndLeadsToItsStart() throws IOException {
        var longLogs = project.makesLogsLong();
        var brake = project.startsWaitingRun();
        open(project.pageOfRun("job=unit"));
        browser.shows("#log mark", "FAIL: at last");
        Files.delete(longLogs);
        Files.delete(brake);
        project.awaitEndOf("unit");

        browser.shows("#run", "Passed");
        browser.shows("#log-parts", "the end of a long log");
        assertThat(browser.find("#log").getDomProperty("scrollTop")).isNotEqualTo("0");
        browser.inspect("long-log");
        browser.follow("Start");
        browser.shows("#output", "the start of a long log", "Testing");
        open(project.pageOfRun("job=unit") + "?offset=999999999");
        browser.shows("#log", "ends before this page");
    }

    @Test
    void commandsAreSearchedAsOneTypes() {
        open("/commands/acme/widgets");
        browser.inspect("commands");

        browser.find("[name=q]").sendKeys("no such thing");
        browser.shows("#manuals", "No command matches");
        browser.find("[name=q]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "unhold");

        browser.shows("#manuals", "/hold cancel");
    }

    @Test
    void theKeyboardReachesTheContentFirst() {
        open("/");

        browser.find("body").sendKeys(Keys.TAB);
        browser.focused().sendKeys(Keys.ENTER);
        browser.focused().sendKeys(Keys.TAB);
        browser.focused().sendKeys(Keys.ENTER);

        browser.shows("h1", "Pull requests");
    }

    @Test
    void aPrivateRepositoryShowsOnlyBetweenSigningInAndOut() {
        open(pageOf(project.secret));
        browser.shows("h1", "Not found");
        assertThat(browser.complaints()).singleElement().asString().contains("404");
        browser.inspect("missing");
        browser.follow("Sign in");
        browser.inspect("sign-in");

        browser.find("[name=token]").sendKeys(SandboxBot.ADMIN_TOKEN, Keys.ENTER);
        browser.shows("h1", "Acquire Initech");
        open(pageOf(project.hostile));
        browser.inspect("pull-as-admin");
        open("/health");
        browser.shows("main", "Taking webhooks", "Requests to GitHub", "Nothing is parked");
        browser.inspect("health");
        browser.find(".account button").click();

        browser.shows(".account", "Sign in");
        assertThat(browser.text("main")).contains("widgets").doesNotContain("vault");
    }

    @Test
    void aNewInstallationSaysWhatToDoAndParkedWorkIsReplayedByKeyboard() {
        try (var story = Story.configuredBy("plugins: {acme: {plugins: [hold]}}\naprove: []\n")) {
            story.github().on("POST */labels").always().fails(422);
            var alice = story.member("alice");
            var pr = alice.opensPullRequest("Retry uploads");
            alice.comments(pr, "/hold");
            story.timePasses(Duration.ofMinutes(1));
            story.github().recovers();

            browser.open(story.dashboard().resolve("/sign-in?next=/health"));
            browser.find("[name=token]").sendKeys(SandboxBot.ADMIN_TOKEN, Keys.ENTER);
            browser.shows("#config", "aprove");
            browser.inspect("health-troubled");
            browser.follow("Drop");
            browser.shows("main", "Drop this work?", "/hold");
            browser.inspect("parked");
            browser.endsDoubleClickOn(".primary");
            browser.follow("Leave it");
            browser.find("#parked .primary").sendKeys(Keys.ENTER);
            browser.shows("#parked", "queued again", "Nothing is parked");
            story.settles();
            assertThat(pr.labels()).containsExactly("do-not-merge/hold");

            EMPTY_PAGES.forEach((path, advice) -> {
                browser.open(story.dashboard().resolve(path));
                browser.shows(".empty", advice);
                browser.inspect("empty-" + path.split("/", 3)[1]);
            });
            browser.find(".account button").click();
            browser.shows(".account", "Sign in");
        }
    }

    private static void open(String path) {
        browser.open(project.story.dashboard().resolve(path));
    }
}
