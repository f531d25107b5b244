package dev.bowsprit.git;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Lets JGit's checked failures travel to the one place that can judge them. */
final class Io {
    interface Read<T> {
        T get() throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    private Io() {}

    static <T> T get(Read<T> read) {
        try {
            return read.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    static void run(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
