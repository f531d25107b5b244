package dev.bowsprit.sandbox;

import java.time.Instant;
import org.junit.jupiter.api.AfterEach;

/** The sandbox's GitHub by itself. */
abstract class WithoutBowsprit {
    final ManualClock clock = new ManualClock(Instant.parse("2026-03-02T09:00:00.750Z"));
    final SandboxGitHub github = SandboxGitHub.start(clock);
    final Repo repo = github.createRepo("acme/widgets");
    final Person alice = github.person("alice");
    final Person bob = github.person("bob");
    final Api api = new Api(github);

    @AfterEach
    void stop() {
        github.close();
    }
}
