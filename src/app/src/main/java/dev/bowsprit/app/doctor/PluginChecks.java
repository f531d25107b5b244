package dev.bowsprit.app.doctor;

import dev.bowsprit.api.Finding;
import dev.bowsprit.api.PluginOptions;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.app.flags.PluginFlags;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.StoredMemory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the checks that plugins declare, for those plugins and features that are on anywhere. Two may find the same. */
record PluginChecks(Configuration configuration, PluginFlags flags) implements PluginOptions {
    Stream<Finding> run() {
        var active = flags.activeByScope(configuration).values().stream()
                .flatMap(List::stream)
                .toList();
        return Stream.concat(active.stream(), flags.plugins().stream())
                .distinct()
                .flatMap(plugin -> plugin.declared(Declaration.Diagnosis.class).stream()
                        .filter(diagnosis ->
                                diagnosis.feature().map(this::isOnAnywhere).orElse(active.contains(plugin)))
                        .flatMap(diagnosis -> run(plugin, diagnosis).stream()))
                .distinct();
    }

    private <T> boolean isOnAnywhere(Feature<T> feature) {
        return Stream.concat(Stream.of(setting(feature.setting())), everySetting(feature.setting()).stream())
                .anyMatch(feature.isOn());
    }

    private List<Finding> run(PluginSpec plugin, Declaration.Diagnosis diagnosis) {
        var subject = "Plugin " + plugin.name();
        try {
            return diagnosis.body().apply(this);
        } catch (IllegalArgumentException e) {
            return List.of(Finding.error(subject, String.valueOf(e.getMessage()), "Correct its flags."));
        } catch (RetryLater e) {
            return List.of(
                    Finding.error(subject, "not checked: " + e.getMessage(), "Check the network, or try again later."));
        }
    }

    @Override
    public Optional<String> flag(String name) {
        return Optional.ofNullable(flags.values().get(name));
    }

    @Override
    public <T> List<T> everySetting(Setting<T> setting) {
        return configuration.pluginsByScope().keySet().stream()
                .flatMap(scope -> configuration.valuesWithin(setting, scope.split("/", 2)[0]).stream())
                .distinct()
                .toList();
    }

    @Override
    public <T> T setting(Setting<T> setting) {
        return configuration.get(setting, StoredMemory.NO_REPOSITORY);
    }
}
