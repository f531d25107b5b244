package dev.bowsprit.web.dashboard;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.Engine;
import dev.bowsprit.support.report.Pools;
import dev.bowsprit.web.dashboard.access.Viewer;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The merge pools and what they have done, of one repository or of all. */
record PoolsPage(Engine engine) {
    private static final int STEPS = 50;
    private static final int MOST_STEPS = 1000;
    private static final int MEMBERS_EXPLAINED = 20;

    record Title(int number, Optional<String> title) {}

    record KeptOut(RepoName repo, PullHeadline pull) {}

    record Step(
            RepoName repo,
            Instant time,
            String branch,
            Pools.Action action,
            String base,
            List<Integer> pulls,
            Optional<String> error,
            List<Title> titles) {
        static Step of(RepoName repo, Pools.Step step, Viewer viewer, List<Title> titles) {
            var withheld = isRoutine(step.action()) ? "Sign in for the reason." : "It failed. Sign in for the reason.";
            var error = step.error().map(reason -> viewer.isAdmin() ? reason : withheld);
            return new Step(repo, step.time(), step.branch(), step.action(), step.base(), step.pulls(), error, titles);
        }

        /** Whether a step's error is the reason for it, and no failure of the pool's own. */
        static boolean isRoutine(Pools.Action action) {
            return action == Pools.Action.SPLIT || action == Pools.Action.DROP || action == Pools.Action.SET_ASIDE;
        }
    }

    /**
     * @param history newest first
     * @param waitsFor why the first members of each pool are not being tested
     */
    record Model(
            List<Pools.Pool> pools,
            List<Step> history,
            List<KeptOut> keptOut,
            @JsonIgnore Map<ItemRef, String> waitsFor) {}

    void addTo(PageRoutes routes) {
        routes.page("/pools", request -> view(request, Optional.empty()));
        routes.page("/pools" + PageRoutes.REPO, request -> view(request, Optional.of(request.repo())));
    }

    private PageView view(PageRequest request, Optional<RepoName> repo) {
        int steps = Math.min(request.number("limit").orElse(STEPS), repo.isPresent() ? MOST_STEPS : STEPS);
        var model = engine.report(Pools.class)
                .map(pools -> read(
                        request.viewer(),
                        pools,
                        repo.map(List::of).orElseGet(() -> visible(request.viewer(), pools)),
                        steps))
                .orElseGet(() -> new Model(List.of(), List.of(), List.of(), Map.of()));
        return new PageView("pools", PageView.Section.POOLS, "Merge pools", repo, model);
    }

    private static List<RepoName> visible(Viewer viewer, Pools pools) {
        var atWork = Set.copyOf(pools.repositories());
        return viewer.repositories().stream().filter(atWork::contains).toList();
    }

    private Model read(Viewer viewer, Pools pools, List<RepoName> repos, int steps) {
        var history = repos.stream()
                .flatMap(repo -> pools.history(repo, steps).stream().map(step -> Map.entry(repo, step)))
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(Pools.Step::time).reversed()))
                .limit(steps)
                .map(found -> titled(found.getKey(), found.getValue(), viewer));
        var keptOut = repos.stream()
                .flatMap(repo ->
                        pools.keptOut(repo).stream().map(pr -> new KeptOut(repo, PullHeadline.of(engine, viewer, pr))));
        var atWork = repos.stream()
                .flatMap(repo -> pools.pools(repo).stream())
                .map(this::retitled)
                .toList();
        return new Model(atWork, history.toList(), keptOut.toList(), waitsFor(atWork, pools, viewer));
    }

    private static Map<ItemRef, String> waitsFor(List<Pools.Pool> atWork, Pools pools, Viewer viewer) {
        var problems = new HashMap<ItemRef, String>();
        atWork.stream()
                .flatMap(pool -> pool.queue().stream()
                        .limit(MEMBERS_EXPLAINED)
                        .filter(member -> member.tests() == Pools.Tests.MISSING)
                        .flatMap(member -> pools.evaluation(pool.repo().item(member.number())).stream()))
                .forEach(pr -> pr.unmet().stream()
                        .filter(viewer::maySee)
                        .findFirst()
                        .ifPresent(first -> problems.put(pr.ref(), first.problem())));
        return problems;
    }

    private Step titled(RepoName repo, Pools.Step step, Viewer viewer) {
        var titles =
                step.pulls().stream().map(number -> new Title(number, PullHeadline.titleOf(engine, repo.item(number))));
        return Step.of(repo, step, viewer, titles.toList());
    }

    /** A new title does not make the pool look at a pull request again. */
    private Pools.Pool retitled(Pools.Pool pool) {
        var queue = pool.queue().stream()
                .map(pr -> new Pools.Member(
                        pr.number(),
                        PullHeadline.titleOf(engine, pool.repo().item(pr.number()))
                                .orElse(pr.title()),
                        pr.author(),
                        pr.url(),
                        pr.head(),
                        pr.tests()));
        return new Pools.Pool(
                pool.repo(),
                pool.branch(),
                pool.action(),
                queue.toList(),
                pool.batch(),
                pool.blockers(),
                pool.trials());
    }
}
