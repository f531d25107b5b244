package dev.bowsprit.plugins.jobs.runner;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.PluginSpec;
import java.util.Optional;

/** Makes the runner that {@code --job-runner} names. */
public final class Runners {
    public static final String FLAG = "--job-runner";

    private Runners() {}

    /** Adds the flags, settings and resources that runners need to the plugin that runs jobs. */
    public static PluginSpec declareIn(PluginSpec plugin) {
        return plugin.flag(FLAG, "NAME", "Where jobs run: none (the default), kubernetes, local or local-unsandboxed.");
    }

    /** Empty for {@code none}. Throws {@link IllegalArgumentException} if the runner is unknown or cannot work here. */
    public static Optional<Runner> chosenIn(Environment environment) {
        var name = environment.flag(FLAG).orElse("none");
        if (name.equals("none")) {
            return Optional.empty();
        }
        throw new IllegalArgumentException(FLAG + " has no runner named " + name);
    }
}
