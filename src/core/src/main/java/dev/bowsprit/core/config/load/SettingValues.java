package dev.bowsprit.core.config.load;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.config.YamlFiles;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.core.config.bind.Gaps;
import dev.bowsprit.core.config.scope.EnabledPlugins;
import dev.bowsprit.core.config.scope.PluginLists;
import dev.bowsprit.core.config.scope.ScopedValue;
import dev.bowsprit.core.config.scope.SettingReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds each setting once, when it is first asked for, so that one can be derived from others. */
final class SettingValues implements Loading {
    /** Ends a derivation whose input is invalid. The error has been reported. */
    private static final class InvalidInput extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int SCOPES_NAMED = 3;

    private final List<PluginSpec> specs;
    private final SettingReader pluginsYaml;
    private final Function<String, SettingReader> ownFile;
    private final SettingReader configYaml;
    private final EnabledPlugins listed;
    private final List<PluginLists.ListedPlugin> listedPlugins;
    private final JobFiles jobFiles;
    private final Gaps gaps;
    private final Map<Setting<?>, Optional<ScopedValue>> bound = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    SettingValues(
            List<PluginSpec> specs,
            SettingReader pluginsYaml,
            Function<String, SettingReader> ownFile,
            SettingReader configYaml,
            EnabledPlugins listed,
            List<PluginLists.ListedPlugin> listedPlugins,
            JobFiles jobFiles,
            Gaps gaps) {
        this.gaps = gaps;
        this.specs = specs;
        this.pluginsYaml = pluginsYaml;
        this.ownFile = ownFile;
        this.configYaml = configYaml;
        this.listed = listed;
        this.listedPlugins = listedPlugins;
        this.jobFiles = jobFiles;
    }

    /** Empty only if an error was reported. */
    Optional<ScopedValue> of(Setting<?> setting) {
        var value = bound.get(setting);
        if (value == null) {
            value = setting.derivation().isPresent()
                    ? derive(setting.derivation().get())
                    : setting.fileFlag()
                            .map(ownFile)
                            .orElse(setting.isInProwConfig() ? configYaml : pluginsYaml)
                            .read(setting);
            bound.put(setting, value);
        }
        return value;
    }

    private Optional<ScopedValue> derive(Function<Loading, ?> derivation) {
        try {
            return Optional.of(ScopedValue.everywhere(derivation.apply(this)));
        } catch (InvalidInput e) {
            return Optional.empty();
        }
    }

    /** The plugins that are listed, and those that a setting turns on. */
    EnabledPlugins plugins() {
        var enablements = new ArrayList<EnabledPlugins.Enablement>();
        for (var spec : specs) {
            for (Declaration.Enabling<?> enabling : spec.declared(Declaration.Enabling.class)) {
                scopesOf(enabling)
                        .forEach(scope -> enablements.add(new EnabledPlugins.Enablement(
                                scope, List.of(spec.name()), List.of(), scope.equals("*"))));
            }
        }
        var plugins = listed.and(enablements);
        for (var spec : specs) {
            for (var optIn : spec.declared(Declaration.OptIn.class)) {
                var scopes = of(optIn.feature().setting())
                        .map(value -> value.byScope().keySet())
                        .orElse(Set.of());
                plugins = plugins.limiting(spec.name(), scopes, isOn(optIn.feature()));
                warnIfOff(spec.name(), optIn.feature(), scopes);
            }
        }
        return plugins;
    }

    /** Where a plugin may be on at all, by {@code org} or {@code org/repo}. */
    Predicate<String> isOptedIn(String plugin) {
        return specs.stream()
                .filter(spec -> spec.name().equals(plugin))
                .flatMap(spec -> spec.declared(Declaration.OptIn.class).stream())
                .map(optIn -> isOn(optIn.feature()))
                .reduce(scope -> true, Predicate::and);
    }

    /** The result holds on to the setting's value alone, and not to the files. */
    private <T> Predicate<String> isOn(Feature<T> feature) {
        if (of(feature.setting()).isEmpty()) {
            return scope -> false;
        }
        var everywhere = get(feature.setting());
        var byRepo = lookup(feature.setting());
        return scope -> feature.isOn().test(RepoName.anyIn(scope).map(byRepo).orElse(everywhere));
    }

    private void warnIfOff(String plugin, Feature<?> feature, Set<String> scopes) {
        for (var listing : listedPlugins) {
            var within = scopes.stream()
                    .filter(scope -> scope.startsWith(listing.scope().toLowerCase(Locale.ROOT) + "/"));
            if (listing.plugin().equals(plugin)
                    && Stream.concat(Stream.of(listing.scope()), within).noneMatch(isOn(feature))) {
                listing.source()
                        .unsupported("\"%s\" stays off until %s.%s.enabled is true"
                                .formatted(
                                        plugin,
                                        feature.setting(),
                                        listing.scope().split("/", 2)[0]));
            }
        }
    }

    private <T> Collection<String> scopesOf(Declaration.Enabling<T> enabling) {
        return of(enabling.setting()).isEmpty() ? List.of() : enabling.scopes().apply(get(enabling.setting()));
    }

    @Override
    @SuppressWarnings("unchecked") // Bound to the setting's own type.
    public <T> T get(Setting<T> setting) {
        return (T) of(setting).orElseThrow(InvalidInput::new).fallback();
    }

    @Override
    @SuppressWarnings("unchecked") // Bound to the setting's own type.
    public <T> Function<RepoName, T> lookup(Setting<T> setting) {
        var value = of(setting).orElseThrow(InvalidInput::new);
        return repo -> (T) value.get(repo);
    }

    @Override
    public void count(String what, int number) {
        counts.put(what, number);
    }

    @Override
    public boolean isRuledOut(Label blocking, Predicate<Label> isRequired) {
        return specs.stream()
                .flatMap(spec -> spec.declared(Declaration.ImpliedBlock.class).stream())
                .anyMatch(implied -> implied.label().equals(blocking)
                        && implied.required().stream().allMatch(isRequired));
    }

    @Override
    public void differs(String key, String message, int jobs) {
        gaps.differs(key, message, jobs);
    }

    @Override
    public void stillNeeds(String component, String purpose) {
        gaps.stillNeeds(component, purpose);
    }

    /** Notes each component that has work where the plugin that replaces it is not enabled. */
    void checkReplacements() {
        specs.stream()
                .flatMap(spec -> spec.declared(Declaration.Replacement.class).stream())
                .forEach(replacement -> derive(loading -> checkReplacement(replacement)));
    }

    private boolean checkReplacement(Declaration.Replacement replacement) {
        var setting = replacement.feature().setting();
        if (of(setting).isEmpty()) {
            return false;
        }
        var everywhere = listed.byScope().keySet();
        var off = replacement.usedIn().apply(this).stream()
                .flatMap(scope -> scope.equals("*") && !everywhere.isEmpty() ? everywhere.stream() : Stream.of(scope))
                .filter(isOn(replacement.feature()).negate())
                .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        off.removeIf(scope -> scope.contains("/") && off.contains(scope.split("/", 2)[0]));
        if (!off.isEmpty()) {
            var places = Markdown.series(off.stream().limit(SCOPES_NAMED), off.size(), "and");
            stillNeeds(replacement.component(), "for %s, until %s.<scope>.enabled is true".formatted(places, setting));
        }
        return off.isEmpty();
    }

    Map<String, Integer> counts() {
        return Map.copyOf(counts);
    }

    @Override
    public boolean lists(String plugin, String scope) {
        return listed.in(scope).contains(plugin);
    }

    @Override
    public List<Label> blockingLabels(String scope) {
        var names = listed.in(scope);
        return specs.stream()
                .filter(spec -> names.contains(spec.name()))
                .flatMap(spec -> spec.declared(Declaration.FixedBlocking.class).stream())
                .map(Declaration.FixedBlocking::label)
                .toList();
    }

    @Override
    @SuppressWarnings("unchecked") // Bound to the setting's own type.
    public <T> void forEachListing(String plugin, Setting<T> setting, BiConsumer<Source, T> check) {
        var value = of(setting).orElseThrow(InvalidInput::new);
        listedPlugins.stream()
                .filter(entry -> entry.plugin().equals(plugin))
                .forEach(entry -> check.accept(entry.source(), (T) value.in(entry.scope())));
    }

    @Override
    public <F extends Record> List<F> jobFiles(Class<F> type) {
        var files = new ArrayList<F>();
        configYaml.whole(type).ifPresent(files::add);
        files.addAll(jobFiles.bind(type));
        return files;
    }

    @Override
    public <S> Optional<S> shared(Class<S> type) {
        return specs.stream()
                .flatMap(spec -> spec.declared(Declaration.Shared.class).stream())
                .filter(shared -> shared.type().equals(type))
                .findFirst()
                .map(shared -> type.cast(viewOf((Declaration.Shared<?, ?>) shared)));
    }

    private <T, S> S viewOf(Declaration.Shared<T, S> shared) {
        return shared.view().apply(get(shared.setting()));
    }

    @Override
    public void refuseMisspeltKeysIn(String section) {
        configYaml.refuseMisspeltKeysIn(section);
    }

    @Override
    public YamlFiles reader() {
        return new RepoYamlFiles();
    }
}
