package dev.bowsprit.app;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the jar as the launcher does, from an archive of its classes. That shortens each start. */
final class QuickJava {
    private static final Path JAR = Path.of("target/bowsprit.jar");
    private static final Path ARCHIVE = Path.of("target/tests.jsa").toAbsolutePath();

    private QuickJava() {}

    static List<String> with(String option) throws IOException {
        makeArchive();
        return java("-XX:SharedArchiveFile=" + ARCHIVE, option);
    }

    /** Once for each jar, however many JVMs run tests. */
    private static synchronized void makeArchive() throws IOException {
        try (var lock = FileChannel.open(Path.of(ARCHIVE + ".lock"), CREATE, WRITE)) {
            lock.lock();
            if (ARCHIVE.toFile().lastModified() < JAR.toFile().lastModified()) {
                var command = new ArrayList<>(java("-XX:ArchiveClassesAtExit=" + ARCHIVE));
                command.add("rehearse");
                var log = Path.of(ARCHIVE + ".log");
                var rehearsal = new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
                assertThat(rehearsal.onExit().join().exitValue())
                        .as(Files.readString(log))
                        .isZero();
            }
        }
    }

    private static List<String> java(String... options) {
        var usual = Stream.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:cds*=off");
        return ServeProcess.javaWith(Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
    }
}
