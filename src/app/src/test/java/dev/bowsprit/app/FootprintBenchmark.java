package dev.bowsprit.app;

import static dev.bowsprit.app.ServeProcess.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The time to start and the memory at rest, on Linux. It runs only when named; docs/setup.md has the command. */
class FootprintBenchmark {
    private static final int STARTS = 5;
    private static final int COMMANDS = 200;

    static Stream<Arguments> launchers() {
        return Stream.of(
                Arguments.of("java -jar", ServeProcess.javaWith()),
                Arguments.of(
                        "./bowsprit",
                        List.of(Path.of("../../bowsprit").toAbsolutePath().toString())));
    }

    @ParameterizedTest
    @MethodSource("launchers")
    void isReadyWithin3SecondsAndRestsUnder200Mib(String name, List<String> launcher, @TempDir Path folder)
            throws Exception {
        try (var site = new Deployment(folder, launcher)) {
            Files.copy(Path.of("../../config/plugins.yaml"), folder.resolve("example.yaml"));
            var millis = new ArrayList<Long>();
            while (millis.size() < STARTS) {
                millis.add(millisUntilReady(site, "--data-dir=empty-" + millis.size()));
            }
            Collections.sort(millis);

            var bot = site.serve("--plugin-config=example.yaml", "--github-writes-per-minute=0");
            long fresh = residentMibAfter(Duration.ofSeconds(10), bot);
            work(site);
            long used = residentMibAfter(Duration.ofSeconds(45), bot);

            System.out.printf("%s: ready in %s ms; idle %d MiB, and %d MiB after work%n", name, millis, fresh, used);
            assertThat(millis.get(STARTS / 2)).isLessThan(3000);
            assertThat(Math.max(fresh, used)).isLessThan(200);
        }
    }

    private static long millisUntilReady(Deployment site, String dataFlag) throws Exception {
        long began = System.nanoTime();
        var bot = site.launch("--plugin-config=example.yaml", dataFlag);
        assertThat(bot.get("/healthz/ready").statusCode()).isEqualTo(200);
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        bot.kill();
        return millis;
    }

    private static void work(Deployment site) {
        var pr = site.alice.opensPullRequest("Retry uploads");
        for (int i = 1; i <= COMMANDS; i++) {
            site.aliceComments(pr, i % 2 == 0 ? "/hold" : "/unhold");
        }
        eventually()
                .until(() -> pr.labelHistory().stream()
                                .filter(change -> change.endsWith("hold"))
                                .count()
                        == COMMANDS - 1);
    }

    private static long residentMibAfter(Duration rest, ServeProcess bot) throws Exception {
        Thread.sleep(rest.toMillis());
        return Files.readAllLines(Path.of("/proc/" + bot.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }
}
