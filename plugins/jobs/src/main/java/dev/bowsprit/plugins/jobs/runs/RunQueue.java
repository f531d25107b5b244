package dev.bowsprit.plugins.jobs.runs;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.runner.RunSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where runs are asked for and called off. Every change is stored when the method returns. */
public final class RunQueue {

    /** A run to be. Its spec is made once it has a build id. */
    public record NewRun(JobFacts facts, Function<String, RunSpec> spec) {}

    private final Environment environment;
    private final RunStore store;
    private final RunScheduler scheduler;
    private final RunIds ids;

    public RunQueue(Environment environment, RunScheduler scheduler) {
        this.environment = environment;
        this.store = new RunStore(environment.memory(), environment);
        this.scheduler = scheduler;
        this.ids = new RunIds(store.newestId());
    }

    /** Queues runs. A dry run only records that they would have run. */
    public List<StoredRun> submit(RunSubject subject, String cause, List<NewRun> requests) {
        var runs = store(store, subject, cause, requests);
        schedule(subject, runs);
        return runs;
    }

    /** Queues a run and makes further changes to the plugin's memory: both or neither, and only while leading. */
    public void submitAsLeader(RunSubject subject, String cause, NewRun request, Consumer<Memory> further) {
        var runs = new ArrayList<StoredRun>();
        environment.leaderMemory().together(changes -> {
            runs.addAll(store(new RunStore(changes, environment), subject, cause, List.of(request)));
            further.accept(changes);
        });
        schedule(subject, runs);
    }

    /** Records a result that was decided rather than run. It takes the place of any run under way. */
    public StoredRun settleWithoutRun(RunSubject subject, String cause, JobFacts facts, RunStatus status) {
        var run = make(facts, subject, cause, status);
        store.add(List.of(run), Map.of());
        schedule(subject, List.of(run));
        return run;
    }

    /** Ends those of the runs that are still queued or running. */
    public void abort(List<StoredRun> runs, RunStatus status) {
        store.askToAbort(runs, status);
        scheduler.process(runs);
    }

    private List<StoredRun> store(RunStore into, RunSubject subject, String cause, List<NewRun> requests) {
        var runs = new ArrayList<StoredRun>();
        var specs = new HashMap<String, RunSpec>();
        for (var request : requests) {
            var run = make(
                    request.facts(), subject, cause, environment.isDryRun() ? RunStatus.NOT_RUN : RunStatus.QUEUED);
            runs.add(run);
            if (run.phase().isOpen()) {
                specs.put(run.id(), request.spec().apply(run.id()));
            }
        }
        into.add(runs, specs);
        return runs;
    }

    private StoredRun make(JobFacts facts, RunSubject subject, String cause, RunStatus status) {
        var now = environment.clock().instant();
        var ended = status.phase().isOpen() ? Optional.<Instant>empty() : Optional.of(now);
        var repositoryIds = new HashMap<RepoName, Long>();
        facts.repositories().forEach(repo -> environment.idOf(repo).ifPresent(id -> repositoryIds.put(repo, id)));
        return new StoredRun(
                ids.next(now),
                facts,
                subject.renamed(environment::permanentName),
                repositoryIds,
                cause,
                status,
                now,
                Optional.empty(),
                ended);
    }

    /**
     * A pull request's runs are made in its lane, so any other is older, whatever the clock of its replica said. Only
     * those of the same head are replaced, so that a rerun of an old head leaves the present one alone.
     */
    private void schedule(RunSubject subject, List<StoredRun> runs) {
        var replaced = subject.pullRequest().stream()
                .flatMap(pr -> store.underWay(pr).stream())
                .filter(old -> old.subject().commit().equals(subject.commit()))
                .filter(old -> runs.stream()
                        .anyMatch(run -> run.context().equalsIgnoreCase(old.context())
                                && !run.id().equals(old.id())))
                .toList();
        store.askToAbort(replaced, RunStatus.aborted("a newer run took its place"));
        scheduler.process(Stream.concat(replaced.stream(), runs.stream()).toList());
    }
}
