package dev.bowsprit.core;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import java.util.List;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** Finds the installed plugins. */
public final class Plugins {
    private Plugins() {}

    /** Those on the class path, in order of name. */
    public static List<PluginSpec> installed() {
        var specs = new TreeMap<String, PluginSpec>();
        for (var plugin : ServiceLoader.load(Plugin.class)) {
            var spec = plugin.spec();
            if (specs.put(spec.name(), spec) != null) {
                throw new IllegalStateException("two plugins are named " + spec.name());
            }
        }
        return List.copyOf(specs.values());
    }
}
