package dev.bowsprit.app.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.app.Deployment;
import dev.bowsprit.app.ServeProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the jar costs in quota, time and memory, on Linux. It runs only when named: see docs/internals/benchmarks.md. */
class ServeBenchmark {
    private static final List<String> LAUNCHER = List.of(
            "env",
            "JAVA_OPTS=-Xmx256m",
            Path.of("../../bowsprit").toAbsolutePath().toString());
    private static final Duration REST = Duration.ofSeconds(4);
    private static final int COMMANDS = 200;

    private final Figures figures = new Figures();

    @TempDir
    Path folder;

    /** The plain JVM rests while the others run, since it takes a while to give memory back. */
    @Test
    void measure() throws Exception {
        try (var site = deployment("plain", ServeProcess.javaWith())) {
            site.write("plugins.yaml", Files.readString(Path.of("../../config/plugins.yaml")));
            var bot = new RunningBot(site);
            Thread.sleep(REST.toMillis());
            double fresh = bot.residentMib();
            giveCommands(site, bot);

            run(Size.USUAL);
            run(Size.USUAL.withTenfoldSurroundings());
            run(Size.USUAL.withTenfoldPullRequests());
            System.out.println(figures);

            double rested = bot.residentMib();
            double start = bot.millisToRestart();
            System.out.printf(
                    "java -jar: ready in %.0f ms; idle %.0f MiB, and %.0f MiB after work%n", start, fresh, rested);
            assertThat(start).isLessThan(3000);
            assertThat(Math.max(fresh, rested)).isLessThan(200);
        }
    }

    private void run(Size size) throws Exception {
        figures.beginColumn(size.name());
        try (var site = deployment(size.name().replaceAll("\\W", ""), LAUNCHER)) {
            site.write("plugins.yaml", TypicalProject.PLUGINS_YAML + Backports.PLUGINS_YAML);
            var project = new TypicalProject(site.github, site.repo);
            project.addOwnersFiles(size.ownersFiles());
            var backports = new Backports(site.github, size);
            var bot = new RunningBot(site);
            rest(bot);

            var reviews = new Reviews(site.github, project, bot, size, figures);
            reviews.storeWebhooks(reviews.openAtOnce());
            reviews.countQuota();
            reviews.timeCommands();
            backports.pick(bot, figures);
            figures.add("Peak memory, MiB", bot.peakMib());
            figures.add("Start until ready, ms", bot.millisToRestart());
        }
    }

    /** The first rest lets the catch-up of the start begin. */
    private void rest(RunningBot bot) throws Exception {
        Thread.sleep(REST.toMillis() / 2);
        bot.settle();
        double before = bot.cpuMillis();
        Thread.sleep(REST.toMillis());
        figures.add("Idle: memory, MiB", bot.residentMib());
        figures.add("Idle: CPU, ms a second", (bot.cpuMillis() - before) / REST.toSeconds());
    }

    private static void giveCommands(Deployment site, RunningBot bot) throws Exception {
        var pr = site.alice.opensPullRequest("Retry uploads");
        for (int i = 0; i < COMMANDS / 2; i++) {
            var person = site.github.person("visitor" + i);
            person.comments(pr, "/hold");
            person.comments(pr, "/unhold");
            bot.settle();
        }
        assertThat(pr.labelHistory())
                .filteredOn(change -> change.endsWith("hold"))
                .hasSize(COMMANDS);
    }

    private Deployment deployment(String name, List<String> launcher) throws Exception {
        return new Deployment(Files.createDirectory(folder.resolve(name)), launcher);
    }
}
