package dev.bowsprit.core.reconcile;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.Reconciler.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What reconciling would change if it were on everywhere. Making one writes nothing, and one failure stops no other. */
public record Plan(List<Entry<Difference>> changes, List<Entry<Problem>> errors, List<Entry<String>> warnings) {
    private static final int THREADS = 4;

    /** One line of a plan. {@code repo} is {@code org/repo}, or the {@code org} if it concerns all of that. */
    public record Entry<T>(Reconciler.Kind kind, String repo, T item) {}

    public static Plan of(Surveys surveys) throws InterruptedException {
        var configuration = surveys.configuration();
        var plan = empty();
        var listings = new HashMap<String, List<RepoName>>();
        var threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (var plugin : surveys.plugins()) {
                for (var reconciler :
                        Surveys.reconcilersOf(plugin, configuration).toList()) {
                    var repos = new TreeSet<>(Comparator.comparing(RepoName::key));
                    reconciler.plannedScopes().stream()
                            .flatMap(scope -> scope.equals("*")
                                    ? configuration.pluginsByScope().keySet().stream()
                                    : Stream.of(scope))
                            .distinct()
                            .filter(configuration::servesAnyOf)
                            .forEach(scope -> repos.addAll(plan.within(scope, reconciler, surveys, listings)));
                    repos.removeIf(repo -> !configuration.serves(repo));
                    var parts = repos.stream()
                            .<Callable<Plan>>map(repo -> () -> of(reconciler, repo, surveys))
                            .toList();
                    for (var part : threads.invokeAll(parts)) {
                        plan.add(part.get());
                    }
                    Stream.of(Difference.Action.values()).forEach(action -> plan.warnOfRemovals(reconciler, action));
                }
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException("a plugin failed to plan: " + e.getCause(), e);
        } finally {
            threads.shutdownNow();
        }
        return plan;
    }

    static String overLimit(RepoName repo, Difference.Action action, int limit) {
        return "more than %d removals%s are due in %s, so none is made; correct the configuration, or raise max_removals"
                .formatted(
                        limit, action == Difference.Action.DELETE ? "" : " of all of a branch's rules", repo.owner());
    }

    private static Plan empty() {
        return new Plan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    private static Plan of(Reconciler reconciler, RepoName repo, Surveys surveys) {
        var plan = empty();
        var kind = reconciler.kind();
        var name = repo.toString();
        try {
            surveys.of(repo).ifPresent(survey -> {
                var comparison = reconciler.compare(survey);
                comparison.differences().forEach(change -> plan.changes.add(new Entry<>(kind, name, change)));
                comparison.errors().forEach(error -> plan.errors.add(new Entry<>(kind, name, error)));
                reconciler.warnings(survey).forEach(warning -> plan.warnings.add(new Entry<>(kind, name, warning)));
            });
        } catch (Refused | RetryLater e) {
            plan.failed(kind, name, e);
        }
        return plan;
    }

    private List<RepoName> within(
            String scope, Reconciler reconciler, Surveys surveys, Map<String, List<RepoName>> listings) {
        try {
            return scope.contains("/")
                    ? List.of(RepoName.of(scope))
                    : listings.computeIfAbsent(scope.toLowerCase(Locale.ROOT), surveys.github()::repositoriesOf);
        } catch (Refused | RetryLater | IllegalArgumentException e) {
            failed(reconciler.kind(), scope, e);
            return List.of();
        }
    }

    private void failed(Reconciler.Kind kind, String scope, RuntimeException cause) {
        errors.add(new Entry<>(kind, scope, new Problem("", String.valueOf(cause.getMessage()))));
    }

    private void add(Plan part) {
        changes.addAll(part.changes);
        errors.addAll(part.errors);
        warnings.addAll(part.warnings);
    }

    private void warnOfRemovals(Reconciler reconciler, Difference.Action action) {
        changes.stream()
                .filter(change -> change.kind() == reconciler.kind()
                        && change.item().isRemoval()
                        && change.item().action() == action)
                .map(change -> RepoName.of(change.repo()))
                .collect(Collectors.groupingBy(
                        repo -> repo.owner().toLowerCase(Locale.ROOT), TreeMap::new, Collectors.toList()))
                .forEach((owner, due) -> reconciler.maxRemovals(due.get(0), action).stream()
                        .filter(limit -> due.size() > limit)
                        .forEach(limit -> warnings.add(
                                new Entry<>(reconciler.kind(), owner, overLimit(due.get(0), action, limit)))));
    }
}
