package dev.bowsprit.app.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Delivery;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Request;
import dev.bowsprit.sandbox.SandboxGitHub;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The benchmark's workloads on the {@link TypicalProject}. */
record Reviews(SandboxGitHub github, TypicalProject project, RunningBot bot, Size size, Figures figures) {
    private static final Duration LATENCY = Duration.ofMillis(100);
    private static final int LIVES = 5;
    private static final int SAMPLES = 7;
    private static final int WEBHOOKS = 2_000;

    /** Returns the pull requests, which stay open for the rest of the run. */
    List<Pull> openAtOnce() throws Exception {
        var pulls = new ArrayList<Pull>();
        var openings = github.webhooks()
                .drop(() -> IntStream.range(0, size.openPullRequests()).forEach(i -> pulls.add(project.open(1))));
        slowDown();
        github.forgetRequests();
        long began = System.nanoTime();
        bot.flood(openings);
        bot.settle();
        figures.add("All open pull requests arrive at once: handled in, s", Figures.millisSince(began) / 1000);
        figures.add("… requests for each", bot.charged().size() / (double) pulls.size());
        github.recovers();
        assertThat(pulls).allMatch(TypicalProject::isTriaged);
        return pulls;
    }

    void storeWebhooks(List<Pull> pulls) throws Exception {
        List<Delivery> talk = github.webhooks()
                .drop(() -> IntStream.range(0, WEBHOOKS)
                        .forEach(i -> project.reviewer.comments(pulls.get(i % pulls.size()), "Remark " + i)));
        long began = System.nanoTime();
        var waits = bot.flood(talk);
        figures.add("Webhooks stored a second", WEBHOOKS * 1000 / Figures.millisSince(began));
        figures.add("… wait for the 200, p99, ms", Figures.percentile(waits, 99));
        bot.settle();
    }

    void countQuota() throws Exception {
        github.forgetRequests();
        for (int i = 0; i < LIVES; i++) {
            live(openDiscussed());
        }
        var charged = bot.charged();
        long writes = charged.stream()
                .filter(request -> request.kind() == Request.Kind.WRITE)
                .count();
        figures.add("Requests in a pull request's life", charged.size() / (double) LIVES);
        figures.add("… writes among them", writes / (double) LIVES);
    }

    void timeCommands() throws Exception {
        var pulls = new ArrayList<Pull>();
        while (pulls.size() < SAMPLES) {
            pulls.add(openDiscussed());
        }
        slowDown();
        time(pulls, "/hold", TypicalProject.HOLD);
        time(pulls, "/lgtm", "lgtm");
        time(pulls, "/approve", "approved");
        github.recovers();
    }

    private void time(List<Pull> pulls, String command, String label) throws Exception {
        var times = new ArrayList<Double>();
        for (var pr : pulls) {
            times.add(bot.millisUntil(
                    () -> project.approver.comments(pr, command),
                    () -> pr.labels().contains(label)));
        }
        figures.add("`" + command + "` to label, ms", Figures.median(times));
    }

    private void live(Pull pr) throws Exception {
        List<Runnable> steps = List.of(
                () -> project.author.comments(pr, "/assign @bob"),
                () -> project.approver.comments(pr, "/hold"),
                () -> project.author.pushes(
                        pr, TypicalProject.files(1, pr.changedFiles().get(0), "// Mended\n")),
                () -> project.approver.comments(pr, "/hold cancel"),
                () -> project.approver.comments(pr, "/lgtm\n/approve"),
                () -> project.approver.merges(pr));
        for (var step : steps) {
            step.run();
            bot.settle();
        }
        assertThat(pr.labels()).contains("lgtm", "approved").doesNotContain(TypicalProject.HOLD);
    }

    private Pull openDiscussed() throws Exception {
        var pr = project.open(size.changedFiles());
        bot.settle();
        bot.flood(github.webhooks()
                .drop(() -> IntStream.range(0, size.comments())
                        .forEach(i -> project.reviewer.comments(pr, "Remark " + i))));
        bot.settle();
        return pr;
    }

    private void slowDown() {
        github.on("*").always().takes(LATENCY);
    }
}
