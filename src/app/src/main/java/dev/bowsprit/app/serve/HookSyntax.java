package dev.bowsprit.app.serve;

import dev.bowsprit.core.Plugins;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Makes {@code serve} read the arguments of Prow's {@code hook}: a flag takes one dash or two, and its last value
 * counts. The plugins' flags are added only now, so that other commands need not load the plugins.
 */
final class HookSyntax implements IParameterPreprocessor {
    @Override
    public boolean preprocess(Stack<String> args, CommandSpec serve, ArgSpec none, Map<String, Object> info) {
        serve.parser().overwrittenOptionsAllowed(true).caseInsensitiveEnumValuesAllowed(true);
        serve.parser().posixClusteredShortOptionsAllowed(false);
        PluginFlags.addTo(serve, Plugins.installed());
        IgnoredFlags.addTo(serve);
        args.replaceAll(arg -> serve.optionsMap().containsKey("-" + arg.split("=", 2)[0]) ? "-" + arg : arg);
        return false;
    }
}
