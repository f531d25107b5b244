package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The queries, checked, and indexed by the organizations and repositories that they name. */
final class TideQueries {
    static final Setting<TideQueries> SETTING = Setting.derived("tide.queries", TideQueries::new);

    /** A query and its place in the file. */
    record Written(@Key("") TideQuery query, Source source) {}

    private final List<TideQuery> all = new ArrayList<>();
    private final Map<String, List<Integer>> byScope = new HashMap<>();

    private TideQueries(Loading loading) {
        for (var written : loading.get(TideConfig.SETTING).queries()) {
            new QueryValidator(written.query(), written.source()).run(loading);
            for (var scope : written.query().scopes()) {
                byScope.computeIfAbsent(scope, unseen -> new ArrayList<>()).add(all.size());
            }
            all.add(written.query());
        }
    }

    Collection<String> scopes() {
        return byScope.keySet();
    }

    List<Set<Label>> missingLabels(RepoName repo) {
        return covering(repo).stream()
                .map(query -> Set.copyOf(query.missingLabels()))
                .toList();
    }

    List<TideQuery> covering(RepoName repo) {
        return Stream.of(repo.owner().toLowerCase(Locale.ROOT), repo.key())
                .flatMap(scope -> byScope.getOrDefault(scope, List.of()).stream())
                .sorted()
                .map(all::get)
                .filter(query -> !query.excludedRepos().contains(repo.key()))
                .toList();
    }
}
