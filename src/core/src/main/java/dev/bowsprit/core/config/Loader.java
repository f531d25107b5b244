package dev.bowsprit.core.config;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.config.yaml.Location;
import dev.bowsprit.core.config.yaml.Node.Mapping;
import dev.bowsprit.core.config.yaml.YamlException;
import dev.bowsprit.core.config.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One reading of the configuration files. */
final class Loader {
    private static final YamlReader YAML = new YamlReader(8 * 1024 * 1024);

    private final ConfigFiles files;
    private final List<PluginSpec> specs;
    private final Problems problems = new Problems();
    private final KeyAudit pluginKeys = new KeyAudit();
    private final KeyAudit prowKeys = new KeyAudit();
    private final Binder binder = new Binder(problems, pluginKeys);

    Loader(ConfigFiles files, List<PluginSpec> specs) {
        this.files = files;
        this.specs = specs;
    }

    ConfigReport load() {
        var pluginsYaml = new Supplements(binder, problems).merge(read(files.plugins()), readSupplements());
        var configYaml = files.prowConfig().map(this::read).orElseGet(() -> empty("config.yaml"));
        var plugins = new PluginLists(specs, pluginKeys, problems).read(pluginsYaml);
        var values = bind(new Layouts(pluginsYaml, pluginKeys, problems), new Layouts(configYaml, prowKeys, problems));
        pluginKeys.reportUnread(problems);
        prowKeys.reportMisspelt(problems);
        return new ConfigReport(new LoadedConfiguration(plugins, values), problems.all());
    }

    private Map<Setting<?>, Scoped> bind(Layouts pluginsYaml, Layouts configYaml) {
        var values = new HashMap<Setting<?>, Scoped>();
        Stream.concat(CoreSettings.ALL.stream(), specs.stream().flatMap(Loader::settingsOf))
                .distinct()
                .forEach(setting -> (setting.isInProwConfig() ? configYaml : pluginsYaml)
                        .read(setting)
                        .ifPresent(value -> values.put(setting, value)));
        return values;
    }

    private static Stream<Setting<?>> settingsOf(PluginSpec spec) {
        return Stream.concat(
                spec.declared(Declaration.Configured.class).stream().<Setting<?>>map(Declaration.Configured::setting),
                spec.declared(Declaration.Sweep.class).stream().<Setting<?>>map(sweep -> sweep.setting()));
    }

    private List<Mapping> readSupplements() {
        var found = new LinkedHashSet<Path>();
        for (var directory : files.supplementalDirectories()) {
            try {
                found.addAll(files.supplementsIn(directory));
            } catch (IOException e) {
                reportUnreadable(directory, e);
            }
        }
        return found.stream().map(this::read).toList();
    }

    /** A file that cannot be read is reported, and stands as an empty one so that the others are still checked. */
    private Mapping read(Path file) {
        var name = file.toString();
        try {
            var root = YAML.parse(name, YAML.textOf(file), problems::warning);
            return binder.mapping(root, Place.ROOT).orElseGet(() -> empty(name));
        } catch (YamlException e) {
            problems.error(e.at(), e.reason());
        } catch (IOException e) {
            reportUnreadable(file, e);
        }
        return empty(name);
    }

    private void reportUnreadable(Path path, IOException failure) {
        problems.error(Location.of(path.toString()), "cannot be read: " + causeOf(failure));
    }

    private static String causeOf(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it does not exist; check the path";
        }
        if (failure instanceof NotDirectoryException) {
            return "it is not a directory";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }

    private static Mapping empty(String file) {
        return new Mapping(Location.of(file), List.of());
    }
}
