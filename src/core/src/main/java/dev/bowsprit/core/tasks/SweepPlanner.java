package dev.bowsprit.core.tasks;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Order;
import dev.bowsprit.core.work.Services;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Queues each sweep's visit to a repository when its period has passed since the last, across restarts. */
public final class SweepPlanner {
    public static final Lane LANE = new Lane("upkeep", "sweeps");

    private static final Logger LOG = LoggerFactory.getLogger(SweepPlanner.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);
    private static final Duration LIST_EVERY = Duration.ofMinutes(10);
    private static final Duration RELIST_AFTER_FAILURE = Duration.ofSeconds(15);

    private record Listing(List<RepoName> repositories, Instant expires) {}

    private final Services services;
    private final Map<String, Listing> listings = new HashMap<>();
    private final Map<Lane, Instant> lastVisits = new HashMap<>();

    public SweepPlanner(Services services) {
        this.services = services;
    }

    /** Returns when to be called again. */
    public Optional<Instant> step() {
        var configuration = services.configuration().get();
        for (var plugin : services.plugins()) {
            for (Declaration.Sweep<?> sweep : plugin.declared(Declaration.Sweep.class)) {
                plan(plugin.name(), sweep, configuration);
            }
        }
        return Optional.of(services.now().plus(CHECK_EVERY));
    }

    private <T> void plan(String plugin, Declaration.Sweep<T> sweep, Configuration configuration) {
        configuration.pluginsByScope().entrySet().stream()
                .filter(scope -> scope.getValue().contains(plugin))
                .flatMap(scope -> candidates(scope.getKey(), sweep, configuration).stream())
                .filter(repo -> configuration.pluginsFor(repo).contains(plugin))
                .forEach(repo -> sweep.period()
                        .apply(configuration.get(sweep.setting(), repo))
                        .ifPresent(period -> visitIfDue(plugin, sweep.name(), repo, period)));
    }

    /** Listing an organization costs requests, so it is done only where some repository could be due a visit. */
    private <T> List<RepoName> candidates(String scope, Declaration.Sweep<T> sweep, Configuration configuration) {
        if (scope.contains("/")) {
            return List.of(RepoName.of(scope));
        }
        boolean wanted = configuration.valuesWithin(sweep.setting(), scope).stream()
                .anyMatch(value -> sweep.period().apply(value).isPresent());
        return wanted ? repositoriesOf(scope) : List.of();
    }

    private List<RepoName> repositoriesOf(String owner) {
        var now = services.now();
        var listing = listings.getOrDefault(owner, new Listing(List.of(), now));
        if (!listing.expires().isAfter(now)) {
            try {
                listing = new Listing(services.github().repositoriesOf(owner), now.plus(LIST_EVERY));
            } catch (RetryLater | Refused e) {
                LOG.warn("Could not list the repositories of {} for sweeps: {}", owner, e.getMessage());
                listing = new Listing(
                        listing.repositories(), now.plus(e instanceof Refused ? LIST_EVERY : RELIST_AFTER_FAILURE));
            }
            listings.put(owner, listing);
        }
        return listing.repositories();
    }

    private void visitIfDue(String plugin, String sweep, RepoName repo, Duration period) {
        var lane = Lane.ofSweep(plugin, sweep, repo);
        var now = services.now();
        if (lastVisits.computeIfAbsent(lane, this::storedVisit).plus(period).isAfter(now)) {
            return;
        }
        services.database().write(sql -> {
            if (services.queue().nextDue(sql, lane).isEmpty()) {
                services.queue().add(sql, new Order(lane, repo, 0, new Cause.Visit(sweep), Set.of(plugin), now));
            }
            Marks.put(sql, lane.name(), "", now);
        });
        lastVisits.put(lane, now);
    }

    private Instant storedVisit(Lane lane) {
        return services.database()
                .read(sql -> Marks.get(sql, lane.name()))
                .map(Marks.Mark::time)
                .orElse(Instant.EPOCH);
    }
}
