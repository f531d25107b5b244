package dev.bowsprit.sandbox.internal;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the programs that some tests need. Without one they are skipped, or fail under {@code .ci/run}. */
public final class InstalledPrograms {
    private InstalledPrograms() {}

    public static Path program(String name) {
        var found = Stream.of(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isPresent()) {
            return found.get();
        }
        var message = "This test needs " + name + " on PATH; see CONTRIBUTING.md.";
        if (System.getenv("BOWSPRIT_TESTS_SKIP_NOTHING") != null) {
            throw new AssertionError(message);
        }
        System.err.println("Skipped. " + message);
        return abort(message);
    }
}
