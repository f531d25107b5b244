package dev.bowsprit.app;

import dev.bowsprit.sandbox.Issue;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.SandboxGitHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What an operator prepares for the jar: a GitHub, here the sandbox's, and a folder of secrets and configuration. */
public final class Deployment implements AutoCloseable {
    public final SandboxGitHub github = SandboxGitHub.start(Clock.systemUTC());
    public final Repo repo = github.createRepo("acme/widgets");
    public final Person alice = github.person("alice");

    private final Path folder;
    private final List<String> launcher;
    private final List<ServeProcess> processes = new ArrayList<>();

    Deployment(Path folder) throws IOException {
        this(folder, QuickJava.with("-Djava.io.tmpdir=" + folder));
    }

    public Deployment(Path folder, List<String> launcher) throws IOException {
        this.launcher = launcher;
        this.folder = folder;
        write("token", github.token());
        write("app.pem", github.appPrivateKey());
        write("hmac", github.webhookSecret());
        write("plugins.yaml", "plugins:\n  acme:\n    plugins: [hold]\n");
    }

    public Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text + "\n");
    }

    /** Returns once it is ready, with GitHub's webhooks pointed at it. */
    public ServeProcess serve(String... flags) throws IOException {
        var process = launch(flags);
        github.webhooks().sendTo(process.address("/hook"));
        return process;
    }

    /** The flags win over the usual ones. */
    public ServeProcess launch(String... flags) throws IOException {
        var usual = Stream.of(
                "--bind=127.0.0.1",
                "--port=0",
                "--plugin-config=plugins.yaml",
                "--hmac-secret-file=hmac",
                "--github-token-path=token",
                "--github-endpoint=" + github.endpoint(),
                "--github-graphql-endpoint=" + github.graphqlEndpoint());
        var process = new ServeProcess(
                folder, launcher, Stream.concat(usual, Stream.of(flags)).toList());
        processes.add(process);
        return process;
    }

    /** Returns the status with which Bowsprit answered the comment's webhook. */
    int aliceComments(Issue item, String text) {
        alice.comments(item, text);
        github.webhooks().awaitDelivered();
        return github.webhooks().answerTo(github.webhooks().last()).orElseThrow();
    }

    @Override
    public void close() {
        processes.forEach(ServeProcess::kill);
        github.close();
    }
}
