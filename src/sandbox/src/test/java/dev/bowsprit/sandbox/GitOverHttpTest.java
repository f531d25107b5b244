package dev.bowsprit.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real {@code git}, as the client that is furthest from the server's own library. */
class GitOverHttpTest extends WithoutBowsprit {
    @TempDir
    Path checkout;

    @Test
    void aCommitOfAForkCanBeFetchedShallowlyByItsId() throws Exception {
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "a\n"));
        git("init");

        git("fetch", "--depth=1", repo.cloneUrl().toString(), pr.head());

        assertThat(git("show", "FETCH_HEAD:a.txt")).isEqualTo("a\n");
        assertThat(git("rev-list", "FETCH_HEAD").lines()).containsExactly(pr.head());
    }

    @Test
    void aPushMovesThePullRequest() throws Exception {
        var pr = alice.opens(NewPull.titled("Retry uploads").withoutFork());
        git("clone", "--branch", pr.headBranch(), repo.cloneUrl().toString(), ".");
        git("commit", "--allow-empty", "-m", "More");

        git("push", signedIn(repo), "HEAD");

        assertThat(pr.commits()).extracting(Commit::subject).containsExactly("Retry uploads", "More");
        assertThat(github.webhooks().all()).extracting(Delivery::name).endsWith("push", "pull_request.synchronize");
    }

    @Test
    void aPushNeedsTheRightAndAnUnprotectedBranch() throws Exception {
        var fork = alice.forks(repo);
        repo.refusePushes("release-", "protected branch hook declined");
        git("clone", repo.cloneUrl().toString(), ".");

        assertThat(git("push", "origin", "HEAD:topic")).contains("could not read Username");
        assertThat(git("push", signedIn(fork), "HEAD:topic")).contains("403");
        assertThat(git("push", signedIn(repo), "HEAD:release-1")).contains("protected branch hook declined");
        assertThat(git("push", signedIn(repo), "HEAD:refs/pull/1/head")).contains("hidden ref");
        assertThat(repo.branches()).containsExactly("main");
    }

    private String signedIn(Repo target) {
        return target.cloneUrl().toString().replace("://", "://x-access-token:" + github.token() + "@");
    }

    private String git(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(checkout.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_CONFIG_NOSYSTEM", "1"));
        var process = builder.start();
        var output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }
}
