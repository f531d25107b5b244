package dev.bowsprit.sandbox.client;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.spi.GitHub.Urgency;
import dev.bowsprit.github.Credentials;
import dev.bowsprit.github.GitHubClient;
import dev.bowsprit.sandbox.ManualClock;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.SandboxGitHub;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** The real client and the sandbox's GitHub, with no engine between them. */
abstract class OnSandbox {
    static final RepoName ROCKET = RepoName.of("acme/rocket");

    final ManualClock clock = new ManualClock(Instant.parse("2026-03-01T12:00:00Z"));
    final SandboxGitHub github = SandboxGitHub.start(clock);
    final Repo rocket = github.createRepo(ROCKET.toString());
    final Person alice = github.person("alice");
    final Person bob = github.person("bob");
    final GitHubClient client = clientWith(Credentials.token(github::token));
    final Repository repository = client.repository(ROCKET, Urgency.INTERACTIVE);

    @AfterEach
    void stop() {
        github.close();
    }

    final GitHubClient clientWith(Credentials credentials) {
        return GitHubClient.builder(credentials)
                .endpoints(List.of(github.endpoint()))
                .graphqlEndpoint(github.graphqlEndpoint())
                .clock(clock)
                .build();
    }

    final PullRequest read(Pull pr) {
        return (PullRequest) repository.item(pr.number()).orElseThrow();
    }

    static Login login(Person person) {
        return Login.of(person.login());
    }
}
