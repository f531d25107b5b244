package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.ci.Result;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of the real engine on the sandbox. Each has a branch of its own, and some share one Bowsprit. */
class SimulationTest {
    private static final int RUNS = Integer.getInteger("simulation.runs", 200);
    private static final long FIRST_SEED = Long.getLong("simulation.seed", 1);
    private static final int RUNS_PER_STORY = 25;

    static LongStream firstSeeds() {
        return LongStream.iterate(FIRST_SEED, seed -> seed < FIRST_SEED + RUNS, seed -> seed + RUNS_PER_STORY);
    }

    @ParameterizedTest(name = "from seed {0}")
    @MethodSource("firstSeeds")
    void nothingUnreadyMergesAndAllThatStaysReadyDoes(long first) {
        var ci = new ScriptedCi();
        try (var story = Story.withPlugins("hold", "lgtm", "scripted").install(ci)) {
            story.catchesUpEvery(Duration.ofMinutes(2)).prowConfig("""
                    tide:
                      queries: [{repos: [acme/widgets], labels: [lgtm], missingLabels: [do-not-merge/hold]}]
                      context_options: {required-contexts: [build]}
                    """);
            int merges = LongStream.range(first, Math.min(first + RUNS_PER_STORY, FIRST_SEED + RUNS))
                    .mapToInt(seed -> new Simulation(story, ci, seed).run())
                    .sum();
            long batches = ci.in(Result.State.PASSED).stream()
                    .filter(run -> run.members().size() > 1)
                    .count();
            System.out.printf("From seed %d: %d merges, %d batches passed%n", first, merges, batches);
        }
    }
}
