package dev.bowsprit.core;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.jar.JarFile;

/** Finds the installed plugins. */
public final class Plugins {
    private Plugins() {}

    /** Those on the class path, in order of name. */
    public static List<PluginSpec> installed() {
        return foundBy(ServiceLoader.load(Plugin.class));
    }

    /**
     * Those, and the ones in a folder's jars, which share one class loader for the life of the process. Throws {@link
     * IllegalStateException} naming the jar or the plugin that cannot be loaded.
     */
    public static List<PluginSpec> installedAndIn(Path folder) {
        var loader = new URLClassLoader("plugin-dir", jarsIn(folder), Plugins.class.getClassLoader());
        try {
            return foundBy(ServiceLoader.load(Plugin.class, loader));
        } catch (ServiceConfigurationError | LinkageError e) {
            var cause = e.getCause() == null ? "" : ": " + e.getCause();
            throw new IllegalStateException(
                    "a plugin in " + folder + " cannot be loaded: " + e.getMessage() + cause, e);
        }
    }

    private static List<PluginSpec> foundBy(ServiceLoader<Plugin> plugins) {
        var specs = new TreeMap<String, PluginSpec>();
        for (var plugin : plugins) {
            var spec = specOf(plugin);
            if (specs.put(spec.name(), spec) != null) {
                throw new IllegalStateException("two plugins are named %s; rename or remove %s"
                        .formatted(spec.name(), plugin.getClass().getName()));
            }
        }
        return List.copyOf(specs.values());
    }

    private static PluginSpec specOf(Plugin plugin) {
        try {
            return plugin.spec();
        } catch (RuntimeException | LinkageError e) {
            throw new IllegalStateException("the plugin " + plugin.getClass().getName() + " cannot be loaded: " + e, e);
        }
    }

    private static URL[] jarsIn(Path folder) {
        try (var files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .map(Plugins::opened)
                    .toArray(URL[]::new);
        } catch (IOException e) {
            throw new IllegalStateException("--plugin-dir: " + folder + " is not a folder that can be read", e);
        }
    }

    /** A class loader would pass over a damaged jar in silence. */
    private static URL opened(Path jar) {
        try {
            new JarFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw new IllegalStateException(jar + " cannot be read as a jar: " + e.getMessage(), e);
        }
    }
}
