package dev.bowsprit.plugins.governance;

import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Yaml;
import dev.bowsprit.api.github.RepoName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where a feature is on, how often it sweeps and how much it may remove, from its section {@code bowsprit.<feature>}. */
public final class Switches<S extends Record & Switches.OfScope> {
    private static final Duration DEFAULT_PERIOD = Duration.ofHours(1);
    private static final Duration SHORTEST_PERIOD = Duration.ofSeconds(1);
    private static final int DEFAULT_MAX_REMOVALS = 5;
    private static final String EVERYWHERE = "*";

    /** The keys that each feature has. */
    public interface OfScope {
        Optional<Duration> sweepEvery();

        Optional<Integer> maxRemovals();
    }

    private final Map<String, Yaml> scopes;
    private final Predicate<S> isOn;
    private final S everywhere;
    private final Function<RepoName, S> byRepo;

    public Switches(Loading loading, Feature<S> feature) {
        var setting = feature.setting();
        isOn = feature.isOn();
        everywhere = loading.get(setting);
        byRepo = loading.lookup(setting);
        scopes = loading.get(Setting.global(setting.key(), Yaml.class)).entries();
        scopes.forEach((scope, source) -> {
            if (!scope.equals(EVERYWHERE) && RepoName.anyIn(scope).isEmpty()) {
                source.error("write the scope as \"*\", org or org/repo");
            } else if (periodWithin(scope).compareTo(SHORTEST_PERIOD) < 0) {
                source.at("sweep_every").error("it must be at least 1s");
            } else if (in(scope).maxRemovals().orElse(0) < 0) {
                source.at("max_removals").error("max_removals cannot be negative");
            }
        });
    }

    public S of(RepoName repo) {
        return byRepo.apply(repo);
    }

    /** The scopes that have an entry. For {@code *}, also those that the feature's own file names. */
    public List<String> written(Supplier<Collection<String>> named) {
        return scopes.keySet().stream()
                .flatMap(scope -> scope.equals(EVERYWHERE)
                        ? Stream.concat(Stream.of(scope), named.get().stream())
                        : Stream.of(scope))
                .distinct()
                .toList();
    }

    public List<String> enabled(Supplier<Collection<String>> named) {
        return written(named).stream().filter(scope -> isOn.test(in(scope))).toList();
    }

    public void warnWhereEnabled(String message) {
        scopes.forEach((scope, source) -> {
            if (isOn.test(in(scope))) {
                source.warn(message);
            }
        });
    }

    /** Empty where the feature is off. */
    public Optional<Duration> period(RepoName repo) {
        return isOn.test(of(repo)) ? Optional.of(periodWithin(repo.toString())) : Optional.empty();
    }

    public int maxRemovals(RepoName repo) {
        return of(repo).maxRemovals().orElse(DEFAULT_MAX_REMOVALS);
    }

    public Duration periodWithin(String scope) {
        return in(scope).sweepEvery().orElse(DEFAULT_PERIOD);
    }

    private S in(String scope) {
        return RepoName.anyIn(scope).map(byRepo).orElse(everywhere);
    }
}
