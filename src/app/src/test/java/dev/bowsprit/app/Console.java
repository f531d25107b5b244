package dev.bowsprit.app;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;

/** Runs {@code bowsprit} in this process, and keeps what it prints. */
public final class Console {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    public int run(String... args) {
        return run(List.of(args));
    }

    public int run(List<String> args) {
        return execute(Main.commandLine(), args);
    }

    /** With a subcommand that the test has made. */
    public int run(Object subcommand, List<String> args) {
        var line = Main.commandLine();
        var made = new CommandLine(subcommand).setParameterExceptionHandler(line.getParameterExceptionHandler());
        return execute(made.setExecutionExceptionHandler(line.getExecutionExceptionHandler()), args);
    }

    public String out() {
        return out.toString();
    }

    public String err() {
        return err.toString();
    }

    private int execute(CommandLine line, List<String> args) {
        out.getBuffer().setLength(0);
        err.getBuffer().setLength(0);
        return line.setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(args.toArray(String[]::new));
    }
}
