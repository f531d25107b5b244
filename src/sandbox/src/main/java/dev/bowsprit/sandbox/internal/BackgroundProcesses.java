package dev.bowsprit.sandbox.internal;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Starts programs that end when this JVM does, however it ends. Their folder is then deleted. */
public final class BackgroundProcesses {
    private static final String UNTIL_INPUT_ENDS = "\"$@\" & read -r _; kill -KILL $!; wait; rm -rf \"$0\"";

    private static final int PORTS_FOR_EACH_JVM = 40;

    /** Systems choose ports from 32768 up, for any socket that asks. Each JVM begins at a place of its own below that. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(12_000 + (int) (ProcessHandle.current().pid() % 499) * PORTS_FOR_EACH_JVM);

    private final Path folder;
    private final Map<Path, Process> byLog = new LinkedHashMap<>();

    public BackgroundProcesses(Path folder) {
        this.folder = folder;
    }

    /** A port that stays free until a program binds it, since neither the system nor this JVM gives it out again. */
    public static int freePort() throws IOException {
        for (int tries = 0; tries < PORTS_FOR_EACH_JVM; tries++) {
            try (var socket = new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                // The next one may be free.
            }
        }
        throw new BindException("no port is free below " + NEXT_PORT.get());
    }

    /** The program runs in the folder, with no variables. Flags are separated by white space. */
    public void start(Path program, String flags) throws IOException {
        var command =
                new ArrayList<>(List.of("/bin/sh", "-c", UNTIL_INPUT_ENDS, folder.toString(), program.toString()));
        flags.lines().flatMap(line -> Stream.of(line.strip().split(" +"))).forEachOrdered(command::add);
        var log = folder.resolve(program.getFileName() + ".log");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        byLog.put(log, builder.start());
    }

    /** The last lines that each has written. */
    public String lastLogLines() throws IOException {
        var words = new StringBuilder();
        for (var log : byLog.keySet()) {
            var lines = Files.readAllLines(log);
            words.append('\n').append(log.getFileName()).append(":\n");
            words.append(String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size())));
        }
        return words.toString();
    }
}
