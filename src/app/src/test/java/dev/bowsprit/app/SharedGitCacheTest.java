package dev.bowsprit.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Story;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedGitCacheTest {
    @RegisterExtension
    final Story story =
            Story.withPlugins("cherrypick", "lgtm").alsoConfigure("bowsprit: {lgtm: {acme: {keep_on_rebase: true}}}");

    @Test
    void aComparisonAndAPickUseOneCopyOfTheRepository() {
        var repo = story.repo();
        var dave = story.member("dave");
        repo.addCollaborator(dave, "write").has("retry.go", "tries = 3\n").createBranch("old");
        var fix = story.member("alice").opensPullRequest("Try harder", Edits.of("retry.go", "tries = 5\n"));
        var caches = story.dataDirectory().resolve("cache").toFile();

        dave.comments(fix, "/lgtm");
        repo.commit("main", Edits.of("VERSION", "2\n"));
        dave.updatesBranch(fix);
        assertThat(fix.labels()).containsExactly("lgtm");
        assertThat(caches.list()).containsExactly("cherrypick");

        dave.merges(fix);
        dave.comments(fix, "/cherry-pick old");
        assertThat(repo.pullRequestsInto("old")).hasSize(1);
        assertThat(caches.toPath().resolve("cherrypick").toFile().list()).hasSize(1);
    }

    @Test
    void aClusterThatDoesNotAnswerHoldsUpNoBackport(@TempDir Path folder) throws IOException {
        var asked = new CopyOnWriteArrayList<HttpExchange>();
        var cluster = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        cluster.createContext("/", asked::add);
        cluster.start();
        try {
            var kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                    current-context: default
                    contexts: [{name: default, context: {cluster: slow, user: bot}}]
                    clusters: [{name: slow, cluster: {server: 'http://127.0.0.1:%d'}}]
                    users: [{name: bot, user: {token: none}}]
                    """.formatted(
                            cluster.getAddress().getPort()));
            story.configure("plugins: {acme: {plugins: [cherrypick, config-updater]}}")
                    .flag("--kubeconfig", kubeconfig.toString())
                    .flag("--no-in-cluster-config", "true");
            var repo = story.repo().createBranch("old");
            var alice = story.member("alice");
            var change = alice.opensPullRequest("Configure", Edits.of("config/prow/config.yaml", "{}\n"));

            story.withoutWaiting(() -> alice.merges(change));
            await().atMost(Duration.ofMinutes(1)).until(() -> !asked.isEmpty());
            story.withoutWaiting(() -> alice.comments(change, "/cherry-pick old"));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !repo.pullRequestsInto("old").isEmpty());

            assertThat(story.retriesWaiting()).isZero();
        } finally {
            cluster.stop(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lgtm", "approve", "tide", "config-updater"})
    void everyUserOfTheCacheReadsItsLimit(String plugin) {
        story.configure("plugins: {acme: {plugins: [" + plugin + "]}}").flag("--git-cache-mib", "0");

        assertThatThrownBy(story::botStarts).hasMessageContaining("--git-cache-mib takes a positive whole number");
    }
}
