package dev.bowsprit.core.config;

import dev.bowsprit.api.PluginSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where the configuration is. Immutable. */
public final class ConfigFiles {
    private final Path plugins;
    private final Optional<Path> prowConfig;
    private final List<Path> supplementalDirectories;
    private final String suffix;

    private ConfigFiles(Path plugins, Optional<Path> prowConfig, List<Path> supplementalDirectories, String suffix) {
        this.plugins = plugins;
        this.prowConfig = prowConfig;
        this.supplementalDirectories = supplementalDirectories;
        this.suffix = suffix;
    }

    public static ConfigFiles of(Path pluginsYaml) {
        return new ConfigFiles(pluginsYaml, Optional.empty(), List.of(), "_pluginconfig.yaml");
    }

    /** Adds Prow's {@code config.yaml}. Without it, its settings have their defaults. */
    public ConfigFiles withProwConfig(Path configYaml) {
        return new ConfigFiles(plugins, Optional.of(configYaml), supplementalDirectories, suffix);
    }

    /** Adds a directory whose files, at any depth, are merged into {@code plugins.yaml}. */
    public ConfigFiles withSupplementalDirectory(Path directory) {
        var directories = Stream.concat(supplementalDirectories.stream(), Stream.of(directory));
        return new ConfigFiles(plugins, prowConfig, directories.toList(), suffix);
    }

    /** Sets how the paths of supplemental files end, {@code _pluginconfig.yaml} otherwise. Empty turns them off. */
    public ConfigFiles withSupplementalSuffix(String ending) {
        return new ConfigFiles(plugins, prowConfig, supplementalDirectories, ending);
    }

    /** Reads the files for these plugins and {@link CoreSettings}. Throws {@link ConfigException} with all errors. */
    public Configuration load(List<PluginSpec> specs) {
        return check(specs).configuration();
    }

    /** The same, but returns the errors, and the warnings too. */
    public ConfigReport check(List<PluginSpec> specs) {
        return new Loader(this, specs).load();
    }

    Path plugins() {
        return plugins;
    }

    Optional<Path> prowConfig() {
        return prowConfig;
    }

    List<Path> supplementalDirectories() {
        return suffix.isEmpty() ? List.of() : supplementalDirectories;
    }

    /** In the order of their names, directory by directory. */
    List<Path> supplementsIn(Path directory) throws IOException {
        var found = new ArrayList<Path>();
        collect(directory, new HashSet<>(), found);
        return found;
    }

    /** Kubernetes links to a volume's files and directories, and keeps the originals under names that start with "..". */
    private void collect(Path directory, Set<Path> visited, List<Path> found) throws IOException {
        if (!visited.add(directory.toRealPath())) {
            return;
        }
        for (var child : childrenOf(directory)) {
            if (Files.isDirectory(child)) {
                collect(child, visited, found);
            } else if (child.toString().endsWith(suffix)) {
                found.add(child);
            }
        }
    }

    private static List<Path> childrenOf(Path directory) throws IOException {
        try (var children = Files.list(directory)) {
            return children.filter(child -> !String.valueOf(child.getFileName()).startsWith(".."))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
