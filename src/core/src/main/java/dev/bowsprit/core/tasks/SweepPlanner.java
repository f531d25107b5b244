package dev.bowsprit.core.tasks;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Order;
import dev.bowsprit.core.store.Sql;
import dev.bowsprit.core.store.Watermarks;
import dev.bowsprit.core.work.Chore;
import dev.bowsprit.core.work.Services;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Queues a visit to each repository that is due one: from plugins' sweeps, whose periods outlast restarts, and from catch-up. */
public final class SweepPlanner {
    private final Services services;
    private final Duration catchUpPeriod;
    private final Listings listings;
    private final Map<Lane, Instant> lastVisits = new HashMap<>();
    private Instant nextCatchUp = Instant.MIN;

    private SweepPlanner(Services services, Duration catchUpPeriod) {
        this.services = services;
        this.catchUpPeriod = catchUpPeriod;
        this.listings = new Listings(services);
    }

    /** A period of zero turns catch-up off. */
    public static Chore chore(Services services, Duration catchUpPeriod) {
        return new Chore(
                new Lane("upkeep", "sweeps"), Duration.ofSeconds(1), new SweepPlanner(services, catchUpPeriod)::plan);
    }

    private void plan() {
        var configuration = services.configuration().get();
        if (!catchUpPeriod.isZero() && !services.now().isBefore(nextCatchUp)) {
            planCatchUp(configuration);
        }
        for (var plugin : services.plugins()) {
            for (Declaration.Sweep<?> sweep : plugin.declared(Declaration.Sweep.class)) {
                plan(plugin.name(), sweep, configuration);
            }
        }
    }

    private void planCatchUp(Configuration configuration) {
        var now = services.now();
        var scans = configuration.pluginsByScope().entrySet().stream()
                .filter(scope -> !scope.getValue().isEmpty())
                .flatMap(scope -> listings.within(scope.getKey()).stream())
                .distinct()
                .filter(repo -> !configuration.pluginsFor(repo).isEmpty())
                .map(repo -> order(Watermarks.OWNER, "scan", repo, new Cause.Scan()))
                .toList();
        services.database().write(sql -> {
            Watermarks.forgetAll(sql, repo -> configuration.pluginsFor(repo).isEmpty());
            scans.forEach(scan -> queueIfIdle(sql, scan));
        });
        nextCatchUp = now.plus(catchUpPeriod);
    }

    private <T> void plan(String plugin, Declaration.Sweep<T> sweep, Configuration configuration) {
        configuration.pluginsByScope().entrySet().stream()
                .filter(scope -> scope.getValue().contains(plugin) && isWanted(scope.getKey(), sweep, configuration))
                .flatMap(scope -> listings.within(scope.getKey()).stream())
                .filter(repo -> configuration.pluginsFor(repo).contains(plugin))
                .forEach(repo -> sweep.period()
                        .apply(configuration.get(sweep.setting(), repo))
                        .ifPresent(period ->
                                visitIfDue(order(plugin, sweep.name(), repo, new Cause.Visit(sweep.name())), period)));
    }

    /** Listing an organization costs requests, so it is done only where some repository could be due a visit. */
    private static <T> boolean isWanted(String scope, Declaration.Sweep<T> sweep, Configuration configuration) {
        return scope.contains("/")
                || configuration.valuesWithin(sweep.setting(), scope).stream()
                        .anyMatch(value -> sweep.period().apply(value).isPresent());
    }

    private void visitIfDue(Order visit, Duration period) {
        var lane = visit.lane();
        if (!lastVisits.computeIfAbsent(lane, this::storedVisit).plus(period).isAfter(visit.since())) {
            services.database().write(sql -> {
                queueIfIdle(sql, visit);
                Marks.put(sql, lane.name(), "", visit.since());
            });
            lastVisits.put(lane, visit.since());
        }
    }

    private void queueIfIdle(Sql sql, Order order) {
        if (services.queue().nextDue(sql, order.lane()).isEmpty()) {
            services.queue().add(sql, order);
        }
    }

    private Order order(String plugin, String sweep, RepoName repo, Cause cause) {
        return new Order(Lane.ofSweep(plugin, sweep, repo), repo, 0, cause, Set.of(plugin), services.now(), true);
    }

    private Instant storedVisit(Lane lane) {
        return services.database()
                .read(sql -> Marks.get(sql, lane.name()))
                .map(Marks.Mark::time)
                .orElse(Instant.EPOCH);
    }
}
