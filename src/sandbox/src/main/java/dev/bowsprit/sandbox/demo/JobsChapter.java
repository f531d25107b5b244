package dev.bowsprit.sandbox.demo;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import java.io.File;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A job that fails for a fault of the base branch, and passes on {@code /retest} once that is mended. */
final class JobsChapter implements Chapter {
    private static final String REPO = "acme/sprockets";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 50;

    /** The script is all here and runs nothing from the checkout, so it needs no sandbox. */
    private static final String JOBS = """
            presubmits:
              acme/sprockets:
                - name: unit
                  always_run: true
                  decorate: true
                  spec:
                    containers:
                      - image: alpine
                        command: [sh, -ec]
                        args:
                          - |
                            echo "Testing $PULL_REFS"
                            if grep -q 'port = 443' settings.ini; then echo 'ok connects'; exit; fi
                            echo 'FAIL connects: the port is not 443'
                            echo '<testsuite><testcase classname="net" name="connects">
                              <failure message="the port is not 443"/></testcase></testsuite>' > "$ARTIFACTS/junit.xml"
                            exit 1
            """;

    private final boolean canRun = Stream.of("git", "sh").allMatch(JobsChapter::isInstalled);
    private Optional<Repo> sprockets = Optional.empty();

    @Override
    public String title() {
        return "Jobs";
    }

    @Override
    public void prepare(Scene scene) {
        if (canRun) {
            var repo = scene.bot().github().createRepo(REPO).has("settings.ini", "port = 433\n");
            sprockets = Optional.of(repo);
            scene.enable(repo, "trigger");
            scene.configureProw(JOBS);
            scene.bot().flag("--job-runner", "local-unsandboxed");
        }
    }

    @Override
    public void play(Scene scene) {
        sprockets.ifPresentOrElse(
                repo -> play(scene, repo), () -> scene.narrate("Jobs need git and sh, which this machine lacks."));
    }

    private static void play(Scene scene, Repo repo) {
        var alice = scene.member("alice");
        scene.narrate(REPO + " has a Prow job. It really runs, on the base with the pull request merged in.");
        var pr = alice.opens(NewPull.titled("Describe the sprocket").in(repo));
        scene.expect(
                "the job fails, and a comment names the test",
                resultOf(scene, pr) == Status.State.FAILURE
                        && pr.botComment("net.connects").isPresent());

        scene.narrate("The fault is not alice's. bob mends it on main.");
        var fix = scene.member("bob").pushes(repo, "main", Edits.of("settings.ini", "port = 443\n"));
        alice.comments(pr, "/retest");
        scene.expect(
                "the job passes on the new base, and the comment is gone",
                resultOf(scene, pr) == Status.State.SUCCESS
                        && pr.status("unit").orElseThrow().description().endsWith(fix)
                        && pr.botComment("net.connects").isEmpty());
    }

    /** A job is a process of its own, which Bowsprit being idle says nothing about. */
    private static Status.State resultOf(Scene scene, Pull pr) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (stateOf(pr) == Status.State.PENDING && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
        scene.bot().timePasses(Duration.ofSeconds(1));
        return stateOf(pr);
    }

    private static Status.State stateOf(Pull pr) {
        return pr.status("unit").map(Status::state).orElse(Status.State.ERROR);
    }

    private static boolean isInstalled(String program) {
        return Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .anyMatch(folder -> new File(folder, program).canExecute());
    }
}
