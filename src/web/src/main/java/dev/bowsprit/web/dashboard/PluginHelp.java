package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Syntax;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.Overview;
import dev.bowsprit.core.config.ExternalPlugin;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code /plugin-help} in the shape that Prow's Deck reads. Deck shows descriptions as HTML, so they are escaped. */
record PluginHelp(Overview overview) {
    void addTo(Paths paths) {
        paths.json("/plugin-help", (visit, path) -> read(visit.reader().repositories()));
    }

    private Map<String, Object> read(List<RepoName> repos) {
        var configuration = overview.configuration();
        var external = new TreeMap<String, Object>();
        repos.stream()
                .flatMap(repo -> configuration.externalPluginsFor(repo.toString()).stream())
                .forEach(
                        plugin -> external.put(plugin.name(), help("An external plugin.", plugin.events(), List.of())));
        var installed = new TreeMap<String, Object>();
        overview.plugins().forEach(plugin -> installed.put(plugin.name(), help(plugin)));
        return new TreeMap<>(Map.of(
                "AllRepos", repos,
                "RepoPlugins", byRepo(repos, repo -> configuration.pluginsFor(repo).stream()),
                "RepoExternalPlugins",
                        byRepo(
                                repos,
                                repo -> configuration.externalPluginsFor(repo.toString()).stream()
                                        .map(ExternalPlugin::name)),
                "PluginHelp", installed,
                "ExternalPluginHelp", external));
    }

    /** Under the empty name, Deck expects those of all repositories. */
    private static Map<String, List<String>> byRepo(List<RepoName> repos, Function<RepoName, Stream<String>> plugins) {
        var names = new TreeMap<String, List<String>>();
        repos.forEach(
                repo -> names.put(repo.toString(), plugins.apply(repo).sorted().toList()));
        names.put("", repos.stream().flatMap(plugins).distinct().sorted().toList());
        return names;
    }

    private static Map<String, Object> help(PluginSpec plugin) {
        return help(plugin.summary(), List.of(), plugin.declared(Command.class));
    }

    private static Map<String, Object> help(String description, List<String> events, List<Command> commands) {
        return new TreeMap<>(Map.of(
                "Description", Words.escaped(description),
                "Config", Map.of(),
                "Snippet", "",
                "Events", events,
                "Commands", commands.stream().map(PluginHelp::help).toList()));
    }

    private static Map<String, Object> help(Command command) {
        return new TreeMap<>(Map.of(
                "Usage", command.forms().get(0).toString(),
                "Featured", false,
                "Description", Words.escaped(command.help()),
                "Examples", command.forms().stream().map(Syntax::toString).toList(),
                "WhoCanUse", Words.escaped(Words.capitalized(command.who().description()) + ".")));
    }
}
