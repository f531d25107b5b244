package dev.bowsprit.core.reconcile;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.SettingChange;
import dev.bowsprit.api.reconcile.Survey;
import dev.bowsprit.api.spi.Paced;
import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.api.spi.Write;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.queue.Cause;
import dev.bowsprit.core.store.queue.Lane;
import dev.bowsprit.core.store.queue.WorkOrder;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Services;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A visit to one repository for a plugin's {@link Reconciler}: compare, write each difference, and compare again.
 *
 * <p>Every cause leads to the same visit in the same lane, and a visit keeps no state that it needs, so late, repeated
 * and lost webhooks all end alike. A refusal concerns one branch or label, and is reported instead of being retried.
 */
public final class Reconciliation {
    /** The name of the sweep. No plugin's own sweep is likely to have it. */
    public static final String SWEEP = "@reconcile";

    private static final Logger LOG = LoggerFactory.getLogger(Reconciliation.class);

    /** After this many writes of a visit have met trouble, GitHub is taken to be down. */
    private static final int MOST_FAILURES = 3;

    /** What still differed after it was written. Each write has a webhook, so writing it again at once would never end. */
    private record NotTaken(List<Difference> differences, Instant expires) {}

    private record Held(String plugin, RepoName repo, int removals) {}

    private final Services services;
    private final MeterRegistry metrics;
    private final RemovalLimit removals = new RemovalLimit();
    private final Map<Lane, NotTaken> notTaken = new ConcurrentHashMap<>();
    private final Map<Lane, Integer> warnedOf = new ConcurrentHashMap<>();

    private final Map<Lane, Held> held = new ConcurrentHashMap<>();

    public Reconciliation(Services services, MeterRegistry metrics) {
        this.metrics = metrics;
        this.services = services;
        Gauge.builder("bowsprit.reconcile.removals.held", this::heldRemovals)
                .description("Removals that are not made because too many are due")
                .register(metrics);
    }

    public static WorkOrder order(String plugin, RepoName repo, Instant now) {
        return new WorkOrder(
                Lane.ofSweep(plugin, SWEEP, repo), repo, 0, new Cause.Visit(SWEEP), Set.of(plugin), now, true);
    }

    /** The work that a webhook about a repository's settings calls for. */
    public static List<WorkOrder> ordersFor(Services services, PayloadReader.Payload payload) {
        var orders = new ArrayList<WorkOrder>();
        var changed = payload.settings();
        RepoName.parse(payload.scope())
                .filter(repo -> !changed.kinds().isEmpty())
                .ifPresent(repo -> {
                    var configuration = services.configuration().get();
                    var plugins = services.pluginsNamed(configuration.pluginsFor(repo));
                    plugins.stream()
                            .filter(plugin -> Surveys.reconcilersOf(plugin, configuration)
                                    .anyMatch(reconciler -> changed.kinds().contains(reconciler.kind())
                                            && reconciler.period(repo).isPresent()))
                            .forEach(plugin -> orders.add(order(plugin.name(), repo, services.now())));
                    changed.plainLabel()
                            .flatMap(created -> NewLabels.orderFor(plugins, repo, created, services.now()))
                            .ifPresent(orders::add);
                });
        return orders;
    }

    public void visit(Attempt attempt) {
        var configuration = services.configuration().get();
        var repo = attempt.order().repo();
        for (var plugin : services.pluginsNamed(configuration.pluginsFor(repo))) {
            if (attempt.awaits(plugin.name())) {
                Surveys.reconcilersOf(plugin, configuration)
                        .filter(reconciler -> reconciler.period(repo).isPresent())
                        .forEach(reconciler -> attempt.run(
                                plugin.name(), new Pass(attempt, plugin.name(), reconciler, configuration)::run));
            }
        }
    }

    /** A repository that has left the configuration gets no further visit, so it is left out here. */
    private int heldRemovals() {
        var configuration = services.configuration().get();
        return held.values().stream()
                .filter(each -> services.pluginsNamed(Set.of(each.plugin())).stream()
                        .flatMap(plugin -> Surveys.reconcilersOf(plugin, configuration))
                        .anyMatch(reconciler -> reconciler.period(each.repo()).isPresent()))
                .mapToInt(Held::removals)
                .sum();
    }

    /** Enters a change in the journal, and in a dry run does no more than that. */
    static void write(Services services, Attempt attempt, String plugin, SettingChange change, String description) {
        if (!services.dryRun()) {
            services.github().change(attempt.order().repo(), attempt.order().urgency(), change, attempt::check);
        }
        attempt.journal().wrote(plugin, new Write.ChangeSetting(description));
    }

    private final class Pass {
        private final Attempt attempt;
        private final String plugin;
        private final Reconciler reconciler;
        private final RepoName repo;
        private final Lane lane;
        private final Surveys surveys;
        private final Set<String> written = new HashSet<>();
        private final List<RetryLater> failures = new ArrayList<>();

        Pass(Attempt attempt, String plugin, Reconciler reconciler, Configuration configuration) {
            this.attempt = attempt;
            this.plugin = plugin;
            this.reconciler = reconciler;
            this.repo = attempt.order().repo();
            this.lane = attempt.order().lane();
            this.surveys = new Surveys(
                    services.github(), attempt.order().urgency(), services.now(), services.plugins(), configuration);
        }

        void run() {
            try {
                surveys.of(repo).ifPresent(this::reconcile);
            } catch (Refused e) {
                report("", String.valueOf(e.getMessage()));
            }
        }

        private void reconcile(Survey survey) {
            var comparison = reconciler.compare(survey);
            comparison.errors().forEach(error -> report(error.name(), error.message()));
            var futile = Optional.ofNullable(notTaken.get(lane))
                    .filter(known -> known.expires().isAfter(services.now()))
                    .map(NotTaken::differences)
                    .orElse(List.of());
            var byRemoval = comparison.differences().stream()
                    .filter(difference -> !futile.contains(difference))
                    .collect(Collectors.partitioningBy(Difference::isRemoval));
            byRemoval.getOrDefault(false, List.of()).forEach(this::send);
            remove(byRemoval.getOrDefault(true, List.of()));
            if (!failures.isEmpty()) {
                throw failures.get(0);
            }
            if (!written.isEmpty() && !services.dryRun()) {
                verify(survey, futile);
            }
            int basis = reconciler.basis(repo).hashCode();
            if (!Objects.equals(warnedOf.put(lane, basis), basis)) {
                reconciler.warnings(survey).forEach(warning -> LOG.warn("{}: {}", repo, warning));
            }
        }

        private void remove(List<Difference> due) {
            var allowed = new ArrayList<Difference>();
            due.stream().collect(Collectors.groupingBy(Difference::action)).forEach((action, alike) -> {
                if (removals.allows(reconciler, surveys, repo, action, alike.size())) {
                    allowed.addAll(alike);
                } else {
                    var reason = Plan.overLimit(
                            repo, action, reconciler.maxRemovals(repo, action).orElseThrow());
                    alike.forEach(difference -> report(difference.name(), reason));
                }
            });
            if (allowed.size() == due.size()) {
                held.remove(lane);
            } else {
                held.put(lane, new Held(plugin, repo, due.size() - allowed.size()));
            }
            allowed.forEach(this::send);
        }

        private void send(Difference difference) {
            var description = "%s %s %s %s"
                    .formatted(difference.action(), reconciler.kind(), difference.name(), difference.values());
            try {
                write(services, attempt, plugin, difference.change(), description);
                written.add(difference.name());
            } catch (Refused e) {
                report(difference.name(), String.valueOf(e.getMessage()));
            } catch (RetryLater e) {
                failures.add(e);
                if (e instanceof Paced || failures.size() == MOST_FAILURES) {
                    throw e;
                }
            }
        }

        /** This read also fetches the entity tags that make the next sweep free. */
        private void verify(Survey survey, List<Difference> futile) {
            var remaining = reconciler.compare(survey).differences().stream()
                    .filter(difference -> written.contains(difference.name()) || futile.contains(difference))
                    .toList();
            remaining.forEach(difference -> report(
                    difference.name(), "GitHub accepted the change but does not show it: " + difference.values()));
            var pause = reconciler.period(repo).orElseThrow().dividedBy(2);
            notTaken.put(lane, new NotTaken(remaining, services.now().plus(pause)));
        }

        private void report(String name, String message) {
            var line = (reconciler.kind() + " " + name).strip() + " is left as it is: " + message;
            LOG.error("{}: {}", repo, line);
            attempt.journal().note(plugin, line);
            metrics.counter(
                            "bowsprit.reconcile.errors",
                            "kind",
                            reconciler.kind().toString())
                    .increment();
        }
    }
}
