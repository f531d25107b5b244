package dev.bowsprit.core.reconcile;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.Survey;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.StoredMemory;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks at repositories for a {@link Reconciler}, in the same way for the engine and for a plan. It cannot write. */
public record Surveys(
        GitHub github, GitHub.Urgency urgency, Instant now, List<PluginSpec> plugins, Configuration configuration) {
    /** Empty for an archived repository and for the private fork of a security advisory, whose settings are fixed. */
    public Optional<Survey> of(RepoName name) {
        var repository = github.repository(name, urgency);
        if (repository.isArchived() || (name.key().matches(".*/.*-ghsa-.*") && repository.isPrivate())) {
            return Optional.empty();
        }
        return Optional.of(new Survey(
                repository, github.settings(name, urgency), github.self().login(), now, pluginsByLabel(name)));
    }

    private Map<Label, String> pluginsByLabel(RepoName repo) {
        var enabled = configuration.pluginsFor(repo);
        var byLabel = new HashMap<Label, String>();
        plugins.stream()
                .filter(plugin -> enabled.contains(plugin.name()))
                .forEach(plugin -> Declaration.labelsDescribedBy(plugin)
                        .forEach(label -> byLabel.putIfAbsent(label, plugin.name())));
        return byLabel;
    }

    public static Stream<Reconciler> reconcilersOf(PluginSpec plugin, Configuration configuration) {
        return plugin.declared(Declaration.Reconciling.class).stream()
                .map(declared -> configuration.get(declared.setting(), StoredMemory.NO_REPOSITORY));
    }
}
