package dev.bowsprit.app.serve;

import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A command line of {@code serve} that has been read and not run. */
record Parsed(Flags flags, CommandSpec spec) {
    static Parsed of(String arguments) {
        return of(arguments, Map.of());
    }

    static Parsed of(String arguments, Map<String, String> environment) {
        var serve = new ServeCommand();
        var commandLine = new CommandLine(serve).setDefaultValueProvider(new Variables(environment));
        commandLine.parseArgs(arguments.isEmpty() ? new String[0] : arguments.split(" "));
        return new Parsed(serve.flags, commandLine.getCommandSpec());
    }
}
