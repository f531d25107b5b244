package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.Engine;
import dev.bowsprit.support.report.Run;
import dev.bowsprit.support.report.Runs;
import dev.bowsprit.web.dashboard.access.PageError;
import dev.bowsprit.web.dashboard.access.Viewer;
import dev.bowsprit.web.dashboard.display.Formats;
import dev.bowsprit.web.dashboard.display.JobHistory;
import dev.bowsprit.web.dashboard.display.RunSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The runs of jobs, filtered. For one job, that is its history. */
record RunsPage(Engine engine) {
    private static final int PER_PAGE = 50;
    private static final int PASSES_COMPARED = 200;

    /**
     * @param runner empty if no job can run
     * @param jobs those that the central configuration has for the repository
     * @param statistics of the runs on this page, if they are those of one job in every state
     * @param flaky the ids of the failed runs on this page whose code also passed
     */
    record Model(
            Optional<RepoName> repo,
            Optional<String> runner,
            List<Runs.ConfiguredJob> jobs,
            Optional<JobHistory> statistics,
            List<RunSummary> runs,
            List<String> flaky,
            Optional<String> next) {}

    void addTo(PageRoutes routes) {
        routes.page("/runs", this::view);
    }

    private PageView view(PageRequest request) {
        var filter = filterOf(request);
        var before = request.digits("before", 20);
        var report = engine.report(Runs.class);
        var page = report.map(all -> all.list(filter, request.viewer()::maySee, before, PER_PAGE))
                .orElseGet(() -> new Runs.Page(List.of(), Optional.empty()));
        var runs = page.runs().stream().map(RunSummary::of).toList();
        var history = filter.job()
                .filter(job -> filter.state().isEmpty() && !runs.isEmpty())
                .map(job -> JobHistory.of(runs));
        var configured = filter.repo().flatMap(repo -> report.map(all -> jobsOf(repo, all, request.viewer())));
        var model = new Model(
                filter.repo(),
                report.flatMap(Runs::runner),
                configured.orElse(List.of()),
                history,
                runs,
                flakyAmong(runs, filter, request.viewer()),
                page.next());
        return new PageView("runs", PageView.Section.JOBS, filter.job().orElse("Jobs"), filter.repo(), model);
    }

    /** A list of failures has no passes of its own to compare with, so the latest are read for it. */
    private List<String> flakyAmong(List<RunSummary> runs, Runs.Filter filter, Viewer viewer) {
        var passing = new Runs.Filter(
                filter.repo(), filter.pullRequest(), filter.job(), filter.type(), Optional.of(Run.State.SUCCESS));
        var passes =
                engine.report(Runs.class).filter(any -> filter.state().equals(Optional.of(Run.State.FAILURE))).stream()
                        .flatMap(all ->
                                all.list(passing, viewer::maySee, Optional.empty(), PASSES_COMPARED).runs().stream())
                        .map(RunSummary::of);
        return JobHistory.of(Stream.concat(runs.stream(), passes).toList()).flaky();
    }

    static boolean isNarrow(Runs.Filter filter) {
        return Stream.of(filter.pullRequest(), filter.job(), filter.type(), filter.state())
                .anyMatch(Optional::isPresent);
    }

    private static List<Runs.ConfiguredJob> jobsOf(RepoName repo, Runs runs, Viewer viewer) {
        return runs.jobs().stream()
                .filter(job -> job.repo().equals(Optional.of(repo)) && viewer.maySee(job))
                .sorted(Comparator.comparing(Runs.ConfiguredJob::name))
                .toList();
    }

    static Runs.Filter filterOf(PageRequest request) {
        var repo = request.field("repo").map(name -> repository(name, request.viewer()));
        if (request.field("job").orElse("").chars().anyMatch(Character::isISOControl)) {
            throw PageError.badField("job", "a name without control characters");
        }
        return new Runs.Filter(
                repo,
                request.number("pull"),
                request.field("job"),
                request.choice("type", Run.Type.class),
                request.choice("state", Run.State.class));
    }

    /** The organization may be left out where only one has such a repository. */
    private static RepoName repository(String name, Viewer viewer) {
        if (name.contains("/")) {
            return viewer.repository(name);
        }
        var found = viewer.repositoriesNamed(name);
        if (found.isEmpty() && viewer.isWaitingForGitHub()) {
            throw viewer.notFound();
        }
        if (found.size() != 1) {
            throw PageError.badField(
                    "repo",
                    found.isEmpty()
                            ? "a repository that is served here, as org/repo"
                            : "one of " + Formats.list(found));
        }
        return found.get(0);
    }
}
