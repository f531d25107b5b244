package dev.bowsprit.app.dashboard;

import static dev.bowsprit.app.dashboard.BusyProject.pageOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the pages and their JSON tell, and to whom. */
class DisclosureTest {
    private static BusyProject project;
    private static DashboardClient anonymous;
    private static DashboardClient admin;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        project = new BusyProject(folder);
        anonymous = project.anonymous();
        admin = project.admin();
    }

    @AfterAll
    static void stop() {
        project.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/pools",
                "/runs",
                "/runs?repo=acme/widgets",
                "/health",
                "/commands",
                "/pr/acme/widgets",
                "/pr/ACME/Widgets/3",
                "/pools/acme/widgets",
                "/backports/acme/widgets",
                "/commands/acme/widgets"
            })
    void aPublicPageAndItsTwinNameNothingPrivateAndCostNoRequest(String path) {
        var cost = project.story
                .github()
                .costOf(() -> assertThat(List.of(anonymous.text(path), anonymous.text("/api" + path)))
                        .allSatisfy(page -> assertThat(page).doesNotContain("vault", "Initech", "embargoed")));

        assertThat(cost).isEmpty();
        assertThat(anonymous
                        .get(path)
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/pr/acme/%s",
                "/pr/acme/%s/1",
                "/pools/acme/%s",
                "/backports/acme/%s",
                "/commands/acme/%s",
                "/runs?repo=acme/%s"
            })
    void aPrivateRepositoryLooksLikeOneThatDoesNotExist(String pattern) {
        var path = pattern.formatted("vault");

        assertThat(anonymous.status(path)).isEqualTo(404);
        assertThat(anonymous.get("/api" + path).body())
                .isEqualTo(anonymous.get("/api" + pattern.formatted("nothing")).body());
        assertThat(List.of(admin.status(path), admin.status("/api" + path))).containsOnly(200);
    }

    @Test
    void aHiddenJobShowsNeitherItsRunNorItsOutput() {
        var run = project.pageOfRun("job=embargoed");

        for (var path : List.of(run, "/api" + run, run + "/log", "/api" + run + "/log", run + "/artifacts/out.txt")) {
            assertThat(anonymous.status(path)).as(path).isEqualTo(404);
            assertThat(admin.text(path)).contains("classified");
        }
    }

    @Test
    void aPrivateBugIsLeftOut() {
        var path = "/api" + pageOf(project.ofPrivateBug);

        assertThat(anonymous.json(path).get("bug").isNull()).isTrue();
        assertThat(admin.json(path).at("/bug/restricted").asBoolean()).isTrue();
        assertThat(anonymous
                        .json("/api/backports/acme/widgets")
                        .at("/fixes/0/bug")
                        .isNull())
                .isTrue();
    }

    @Test
    void theJournalTellsStrangersOnlyWhatTheyCanSeeOnGitHub() {
        var path = "/api" + pageOf(project.fix);

        assertThat(anonymous.json(path).get("journal").findValuesAsText("kind")).containsOnly("WRITE");
        assertThat(anonymous.json(path).get("journal").toString())
                .contains("add labels")
                .doesNotContain("Move bug", "set status");
        assertThat(admin.json(path).get("journal").toString()).contains("DECISION", "set status");
    }

    @Test
    void theBoardOrdersBranchesByVersion() {
        var board = anonymous.json("/api/backports/acme/widgets");

        assertThat(board.get("branches")).hasToString("[\"release-1.10\",\"release-1.9\"]");
        assertThat(board.at("/fixes/2/backports").findValuesAsText("state")).containsSubsequence("OPEN", "CONFLICTED");
        assertThat(board.at("/fixes/2/bug/state").asText()).isEqualTo("POST");
        assertThat(anonymous.json("/api/backports/acme/widgets?before=2").get("fixes"))
                .hasSize(1);
    }

    @Test
    void statusesAndCommentsLinkToPagesThatExist() {
        var written = project.hostile.statuses() + " " + project.hostile.botComments();
        var paths = Pattern.compile("https://bot\\.example(/[\\w/]+)")
                .matcher(written)
                .results()
                .map(link -> link.group(1))
                .toList();

        assertThat(paths)
                .contains(pageOf(project.hostile), "/backports/acme/widgets", project.pageOfRun("job=unit"))
                .allSatisfy(path -> assertThat(admin.status(path)).isEqualTo(200));
    }

    @Test
    void poolsComeWithTheirHistory() {
        var pools = anonymous.json("/api/pools/acme/widgets");

        assertThat(pools.at("/pools/0/action").asText()).isEqualTo("BLOCKED");
        assertThat(pools.at("/pools/0/queue/0/title").asText()).isEqualTo("Pool connections");
        assertThat(pools.get("history").findValuesAsText("action")).contains("MERGE");
    }

    @Test
    void outputIsNeverActiveContent() {
        var run = project.pageOfRun("job=unit");
        var report = anonymous.get(run + "/artifacts/the%20report+1.html");
        var log = anonymous.get(run + "/log");

        assertThat(report.body()).contains("<script>");
        assertThat(report.headers().firstValue("Content-Type")).contains("application/octet-stream");
        assertThat(report.headers().firstValue("Content-Disposition")).contains("attachment");
        assertThat(log.body()).contains("Testing <script>");
        assertThat(anonymous.head(run + "/log").headers().firstValue("Content-Type"))
                .contains("text/plain; charset=utf-8");
        assertThat(log.headers().firstValue("Content-Type")).contains("text/plain; charset=utf-8");
        assertThat(List.of(report, log))
                .allSatisfy(answer -> assertThat(answer.headers().map())
                        .containsEntry("content-security-policy", List.of("default-src 'none'; sandbox"))
                        .containsEntry("x-content-type-options", List.of("nosniff")));
        assertThat(anonymous.status(run + "/artifacts/..%2F..%2F..%2F..%2Fbowsprit.db"))
                .isEqualTo(404);
    }

    @Test
    void aWrongPathOrMethodIsExplainedInTheFormThatWasAskedFor() {
        var posted = anonymous.post("/api/health", "");
        var missing = anonymous.get("/nothing");

        assertThat(posted.body()).isEqualTo("{\"status\":405,\"error\":\"This address takes GET, HEAD only.\"}");
        assertThat(posted.headers().firstValue("Allow")).contains("GET, HEAD");
        assertThat(anonymous.get("/sign-out").headers().firstValue("Allow")).contains("POST");
        assertThat(missing.statusCode()).isEqualTo(404);
        assertThat(missing.body()).contains("<h1>Not found</h1>");
        assertThat(missing.headers().map())
                .containsEntry("cache-control", List.of("no-store"))
                .containsEntry("referrer-policy", List.of("same-origin"));
    }

    @Test
    void aMalformedQueryIsRefused() throws IOException {
        try (var socket =
                new Socket(anonymous.address().getHost(), anonymous.address().getPort())) {
            socket.getOutputStream()
                    .write("GET /runs?job=%zz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .endsWith("The request is malformed.");
        }
    }

    @Test
    void pluginHelpHasProwsShape() {
        var help = anonymous.json("/plugin-help");

        assertThat(help.get("AllRepos")).hasToString("[\"acme/widgets\"]");
        assertThat(help.get("RepoPlugins").get("acme/widgets").toString()).contains("hold", "cherrypick");
        assertThat(help.at("/PluginHelp/hold/Commands/0").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("Usage", "Featured", "Description", "Examples", "WhoCanUse");
        assertThat(help.at("/RepoPlugins/acme")).hasToString("[\"approve\",\"hold\",\"lgtm\"]");
        assertThat(help.toString()).doesNotContain("vault");
        assertThat(admin.text("/plugin-help")).contains("acme/vault");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state=green", "job=%00", "before=x", "pull=x", "repo=acme/widgets&pull=99999999999"})
    void aBadFilterIsNamed(String query) {
        var answer = anonymous.get("/api/runs?" + query);

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains("The parameter ");
    }
}
