package dev.bowsprit.core.config;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.config.yaml.Node.Scalar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the installed plugin that a name in the configuration stands for, or reports why there is none. */
final class PluginNames {
    private final Set<String> installed;
    private final Map<String, String> byExternalName = new HashMap<>();
    private final Set<String> reported = new HashSet<>();
    private final Problems problems;

    PluginNames(List<PluginSpec> specs, Problems problems) {
        this.installed = specs.stream().map(PluginSpec::name).collect(Collectors.toSet());
        this.problems = problems;
        for (var spec : specs) {
            spec.declared(Declaration.ExternalName.class).forEach(old -> byExternalName.put(old.name(), spec.name()));
        }
    }

    Optional<String> builtIn(Scalar listed) {
        var name = listed.text();
        if (installed.contains(name)) {
            return Optional.of(name);
        }
        if (Prow.PLUGINS.contains(name)) {
            reportOnce(listed, "the plugin \"" + name + "\" is not supported, and stays off");
        } else {
            var known = Stream.concat(installed.stream(), Prow.PLUGINS.stream()).toList();
            problems.warning(
                    listed.at(), "unknown plugin \"" + name + "\" is ignored" + Problems.didYouMean(name, known));
        }
        return Optional.empty();
    }

    Optional<String> external(Scalar listed) {
        var name = listed.text();
        var plugin = Optional.ofNullable(byExternalName.get(name));
        if (plugin.isEmpty()) {
            reportOnce(
                    listed,
                    "the external plugin \"" + name + "\" is not supported, and gets no events"
                            + Problems.didYouMean(name, byExternalName.keySet()));
        }
        return plugin;
    }

    private void reportOnce(Scalar name, String message) {
        if (reported.add(message)) {
            problems.unsupported(name.at(), message);
        }
    }
}
