package dev.bowsprit.app.demo;

import dev.bowsprit.sandbox.demo.Demo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Plays the sandbox's story, and then takes comments from standard input. */
@Command(name = "demo", description = "Shows the real bot at work on a stand-in GitHub, with no account or network.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--exit", description = "Ends after the story, with 1 if an outcome was wrong.")
    private boolean exit;

    @Override
    public Integer call() throws IOException {
        try (var demo = new Demo(spec.commandLine().getOut(), Ansi.AUTO.enabled())) {
            Runtime.getRuntime().addShutdownHook(new Thread(demo::close, "demo-clean-up"));
            if (!demo.play()) {
                return ExitCode.SOFTWARE;
            }
            if (!exit) {
                demo.takeComments(new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset())));
            }
            return ExitCode.OK;
        }
    }
}
