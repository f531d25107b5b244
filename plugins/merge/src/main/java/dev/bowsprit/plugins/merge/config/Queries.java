package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.config.Yaml;
import dev.bowsprit.api.github.RepoName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The queries, checked, and indexed by the organizations and repositories that they name. */
final class Queries {
    static final Setting<Queries> SETTING = Setting.derived("tide.queries", Queries::new);

    private static final Setting<Yaml> PROTECTION =
            Setting.global("branch-protection", Yaml.class).inProwConfig();

    /** A query and its place in the file. */
    record Written(@Key("") Query query, Source source) {}

    private final List<Query> all = new ArrayList<>();
    private final Map<String, List<Integer>> byScope = new HashMap<>();

    private Queries(Loading loading) {
        var protection = loading.get(PROTECTION);
        if (!protection.isAbsent()) {
            protection.unsupported("the merge pool reads this, but nothing writes it to GitHub; keep branchprotector");
        }
        for (var written : loading.get(TideConfig.SETTING).queries()) {
            new QueryCheck(written.query(), written.source()).run(loading);
            for (var scope : written.query().scopes()) {
                byScope.computeIfAbsent(scope, unseen -> new ArrayList<>()).add(all.size());
            }
            all.add(written.query());
        }
    }

    Collection<String> scopes() {
        return byScope.keySet();
    }

    List<Query> covering(RepoName repo) {
        return Stream.of(repo.owner().toLowerCase(Locale.ROOT), repo.key())
                .flatMap(scope -> byScope.getOrDefault(scope, List.of()).stream())
                .sorted()
                .map(all::get)
                .filter(query -> !query.excludedRepos().contains(repo.key()))
                .toList();
    }
}
