package dev.bowsprit.app.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.Plugins;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.config.load.ConfigFiles;
import dev.bowsprit.sandbox.demo.Demo;
import dev.bowsprit.sandbox.internal.OfflineConfiguration;
import dev.bowsprit.sandbox.internal.OwnFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bowsprit demo --plugin-config}. */
class OwnConfigurationTest {
    private static final String OPEN = "as=alice&title=Try&target=initech/example:main&file=NOTES.md";
    private static final String PULL = "/demo/initech/example/1";

    private final StringWriter out = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void itsPluginsAnswerAndItsHostsHearNothing() throws IOException {
        var calls = new AtomicInteger();
        var external = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        external.createContext("/", call -> {
            calls.incrementAndGet();
            call.sendResponseHeaders(200, -1);
            call.close();
        });
        external.start();
        var yaml = """
                plugins: {initech: {plugins: [hold, cat]}}
                external_plugins: {initech: [{name: ours, endpoint: 'http://127.0.0.1:%1$d'}]}
                bowsprit: {cat: {'*': {endpoint: 'http://127.0.0.1:%1$d'}}}
                """;
        try (var demo = demoOf(yaml.formatted(external.getAddress().getPort()))) {
            var visitor = visitorOf(demo);

            assertThat(visitor.post("/demo", OPEN).headers().firstValue("Location"))
                    .contains(PULL);
            visitor.post(PULL, "as=bob&text=/hold%0A/lgtm%0A/meow");

            assertThat(visitor.json("/api" + PULL).at("/conversation/labels")).hasToString("[\"do-not-merge/hold\"]");
            assertThat(visitor.text(PULL)).doesNotContain("Bowsprit passes over");
            visitor.post(PULL, "as=bob&text=/meow");
            assertThat(visitor.text(PULL)).contains("Bowsprit passes over");
            assertThat(calls).hasValue(0);
        } finally {
            external.stop(0);
        }
    }

    @Test
    void whatGitHubOrThePageWouldNotOfferIsRefused() throws IOException {
        try (var demo = demoOf("plugins: {initech: {plugins: [hold]}}\n")) {
            var visitor = visitorOf(demo);
            visitor.post("/demo", OPEN);
            assertThat(visitor.post(PULL, "as=nina&do=merge").body()).contains("nina has no write access");
            visitor.post(PULL, "do=close");

            assertThat(visitor.post(PULL, "do=merge").statusCode()).isEqualTo(409);
            assertThat(visitor.post("/demo", OPEN.replace("NOTES.md", ".prow.yaml"))
                            .statusCode())
                    .isEqualTo(400);
            assertThat(visitor.post(PULL, "as=bowsprit&text=hello").statusCode())
                    .isEqualTo(400);
            assertThat(visitor.with("Sec-Fetch-Site", "cross-site")
                            .post("/demo", OPEN)
                            .statusCode())
                    .isEqualTo(403);
            assertThat(statusLineUnderAnotherName(demo.page())).contains("403");
        }
    }

    @Test
    void aMistakeIsNamedWithItsFileAndLine() {
        assertThatThrownBy(() -> demoOf("plugins:\n  initech: 7\n").close()).hasMessageContaining("ours.yaml:2");
    }

    @Test
    void warningsShowInTheTerminalAndOnTheHealthPage() throws IOException {
        try (var demo =
                demoOf("plugins:\n  initech: [hold, aprove]\n  INITECH/Example: [wip]\n  no such/repo: [hold]\n")) {
            var health = visitorOf(demo).text("/health");

            assertThat(List.of(out.toString().replaceAll("\\s+", " "), health))
                    .allSatisfy(text -> assertThat(text).contains("ours.yaml:2", "did you mean", "ours.yaml:4"));
            assertThat(out.toString()).doesNotContain("INITECH");
        }
        assertThatThrownBy(() -> demoOf("plugins: {initech: [aprove]}\n").close())
                .hasMessageContaining("did you mean");
    }

    @Test
    void onlyTheChosenRepositoriesAreServedAndTheyHaveTheLabelsAndTeamsThatAreNamed() throws IOException {
        var plugins = Files.writeString(folder.resolve("ours.yaml"), """
                plugins: {initech: {plugins: [label]}, elsewhere: {plugins: [label]}}
                label: {restricted_labels: {initech: [{label: risky, allowed_teams: [leads]}]}}
                """);
        var config = Files.writeString(
                folder.resolve("config.yaml"),
                "tide: {queries: [{orgs: [initech, elsewhere], repos: [gone/too], labels: [risky]}]}");
        var files = ConfigFiles.of(plugins).withProwConfig(config);
        var own = new OwnFiles(files, Plugins.installed(), List.of(RepoName.of("initech/example")));
        try (var demo = new Demo(new PrintWriter(out), false, Optional.of(own), 0)) {
            var visitor = visitorOf(demo);
            visitor.post("/demo", OPEN);
            visitor.post(PULL, "as=carol&text=/label risky");

            assertThat(visitor.json("/api" + PULL).at("/conversation/labels")).hasToString("[\"risky\"]");
            assertThat(visitor.text("/api")).doesNotContain("elsewhere", "gone");
            assertThat(visitor.json("/api/health").at("/queue/retrying").asInt(-1))
                    .isZero();
        }
    }

    @Test
    void aBucketThatIsTurnedOnIsLeftAlone() throws IOException {
        var plugins = Files.writeString(folder.resolve("ours.yaml"), "bowsprit: {storage: {initech: {enabled: true}}}");
        var installed = Plugins.installed();
        var storage = installed.stream()
                .flatMap(plugin -> plugin.declared(Declaration.Replacement.class).stream())
                .map(Declaration.Replacement::feature)
                .filter(feature -> feature.setting().key().equals("bowsprit.storage"))
                .findFirst()
                .orElseThrow();
        var repo = RepoName.of("initech/example");
        var files = ConfigFiles.of(plugins);

        assertThat(isOn(storage, files.load(installed), repo)).isTrue();
        assertThat(isOn(storage, OfflineConfiguration.of(new OwnFiles(files, installed, List.of(repo))), repo))
                .isFalse();
    }

    private static <T> boolean isOn(Feature<T> feature, Configuration configuration, RepoName repo) {
        return feature.isOn().test(configuration.get(feature.setting(), repo));
    }

    private Demo demoOf(String yaml) throws IOException {
        var file = Files.writeString(folder.resolve("ours.yaml"), yaml);
        return new Demo(
                new PrintWriter(out),
                false,
                Optional.of(new OwnFiles(ConfigFiles.of(file), Plugins.installed(), List.of())),
                0);
    }

    private static DashboardClient visitorOf(Demo demo) {
        assertThat(demo.play()).isTrue();
        return DashboardClient.anonymous(URI.create("http://" + demo.page().getAuthority()));
    }

    private static String statusLineUnderAnotherName(URI page) throws IOException {
        try (var socket = new Socket(InetAddress.getByName(page.getHost()), page.getPort())) {
            socket.getOutputStream().write("GET /demo HTTP/1.1\r\nHost: rebound.example\r\n\r\n".getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }
}
