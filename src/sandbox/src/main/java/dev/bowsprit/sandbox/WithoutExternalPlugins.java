package dev.bowsprit.sandbox;

import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.config.ExternalPlugin;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A real configuration names real hosts, to which the sandbox must forward nothing. */
record WithoutExternalPlugins(Configuration whole) implements Configuration {
    @Override
    public List<ExternalPlugin> externalPluginsFor(String scope) {
        return List.of();
    }

    @Override
    public Set<String> pluginsFor(RepoName repo) {
        return whole.pluginsFor(repo);
    }

    @Override
    public Map<String, Set<String>> pluginsByScope() {
        return whole.pluginsByScope();
    }

    @Override
    public <T> T get(Setting<T> setting, RepoName repo) {
        return whole.get(setting, repo);
    }

    @Override
    public <T> List<T> valuesWithin(Setting<T> setting, String owner) {
        return whole.valuesWithin(setting, owner);
    }
}
