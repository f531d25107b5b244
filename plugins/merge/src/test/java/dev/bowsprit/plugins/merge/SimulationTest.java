package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.ci.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of the real engine in a {@link World}. Each has a branch of its own, and some share one Bowsprit. */
class SimulationTest {
    private static final int RUNS = Integer.getInteger("simulation.runs", 200);
    private static final long FIRST_SEED = Long.getLong("simulation.seed", 1);
    private static final int RUNS_PER_WORLD = 25;

    static LongStream firstSeeds() {
        return LongStream.iterate(FIRST_SEED, seed -> seed < FIRST_SEED + RUNS, seed -> seed + RUNS_PER_WORLD);
    }

    @ParameterizedTest(name = "from seed {0}")
    @MethodSource("firstSeeds")
    void nothingUnreadyMergesAndAllThatStaysReadyDoes(long first, @TempDir(factory = InMemory.class) Path folder)
            throws IOException {
        try (var world = new World(folder)) {
            int merges = LongStream.range(first, Math.min(first + RUNS_PER_WORLD, FIRST_SEED + RUNS))
                    .mapToInt(seed -> new Simulation(world, seed).run())
                    .sum();
            long batches = world.ci.in(Result.State.PASSED).stream()
                    .filter(run -> run.members().size() > 1)
                    .count();
            System.out.printf("From seed %d: %d merges, %d batches passed%n", first, merges, batches);
        }
    }

    /** Where the system has such a folder, the store's flushes cost nothing. */
    static final class InMemory implements TempDirFactory {
        private static final Path SHARED_MEMORY = Path.of("/dev/shm");

        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context) throws IOException {
            return Files.isWritable(SHARED_MEMORY)
                    ? Files.createTempDirectory(SHARED_MEMORY, "bowsprit")
                    : Files.createTempDirectory("bowsprit");
        }
    }
}
