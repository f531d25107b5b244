package dev.bowsprit.plugins.jobs.config;

import dev.bowsprit.api.config.ByScope;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Yaml;
import dev.bowsprit.api.github.RepoName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where a feature is on, by the keys {@code bowsprit.<feature>.<scope>.enabled}. Unlike the setting itself, this can be
 * stored, and can answer for a job that has no repository.
 *
 * @param byScope what holds for each scope that the file names
 */
public record EnabledScopes(Map<String, Boolean> byScope) {

    public static final EnabledScopes NONE = new EnabledScopes(Map.of());

    public static <T> EnabledScopes of(Feature<T> feature, Loading loading) {
        var setting = feature.setting();
        var values = loading.lookup(setting);
        var byScope = new HashMap<String, Boolean>();
        for (var scope :
                loading.get(Setting.global(setting.key(), Yaml.class)).entries().keySet()) {
            RepoName.anyIn(scope.replace('*', '_'))
                    .ifPresent(repo -> byScope.put(scope, feature.isOn().test(values.apply(repo))));
        }
        return new EnabledScopes(byScope);
    }

    public boolean isOn(Optional<RepoName> repo) {
        var scopes = new ByScope<>(byScope);
        return repo.flatMap(scopes::narrowest).or(scopes::everywhere).orElse(false);
    }

    public boolean anyOn() {
        return byScope.containsValue(true);
    }
}
