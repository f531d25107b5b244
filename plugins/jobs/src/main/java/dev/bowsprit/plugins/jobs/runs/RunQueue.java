package dev.bowsprit.plugins.jobs.runs;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.report.Run;
import dev.bowsprit.api.report.Runs;
import dev.bowsprit.plugins.jobs.runner.RunSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Where runs are asked for and called off. Every change is stored when the method returns. */
public final class RunQueue {
    private static final Verdict NOT_RUN = Verdict.aborted("this is a dry run");

    /** A run to be. Its spec is made once it has a build id. */
    public record Request(JobFacts facts, Function<String, RunSpec> spec) {}

    private final Environment environment;
    private final RunStore store;
    private final Scheduler scheduler;
    private final RunIds ids;

    public RunQueue(Environment environment, Scheduler scheduler) {
        this.environment = environment;
        this.store = new RunStore(environment.memory());
        this.scheduler = scheduler;
        this.ids = new RunIds(store.candidates(Runs.Filter.ALL, Optional.empty(), 1).stream()
                .findFirst()
                .map(StoredRun::id));
    }

    /** Queues runs. A dry run only records that they would have run. */
    public synchronized List<StoredRun> submit(Subject subject, String cause, List<Request> requests) {
        var runs = new ArrayList<StoredRun>();
        var specs = new HashMap<String, RunSpec>();
        for (var request : requests) {
            var run = make(request.facts(), subject, cause, environment.isDryRun() ? NOT_RUN : Verdict.QUEUED);
            runs.add(run);
            if (run.phase().isOpen()) {
                specs.put(run.id(), request.spec().apply(run.id()));
            }
        }
        add(runs, specs);
        return runs;
    }

    /** Records a result that was decided rather than run. It takes the place of any run under way. */
    public synchronized StoredRun decree(Subject subject, String cause, JobFacts facts, Verdict verdict) {
        var run = make(facts, subject, cause, verdict);
        add(List.of(run), Map.of());
        return run;
    }

    /** Ends those of the queued and running ones. */
    public void abort(Predicate<StoredRun> which, Verdict verdict) {
        if (askToAbort(which, verdict)) {
            scheduler.advance();
        }
    }

    private StoredRun make(JobFacts facts, Subject subject, String cause, Verdict verdict) {
        var now = environment.clock().instant();
        var ended = verdict.phase().isOpen() ? Optional.<Instant>empty() : Optional.of(now);
        return new StoredRun(ids.next(now), facts, subject, cause, verdict, now, Optional.empty(), ended);
    }

    private void add(List<StoredRun> runs, Map<String, RunSpec> specs) {
        if (!runs.isEmpty()) {
            store.add(runs, specs);
            askToAbort(
                    old -> runs.stream().anyMatch(run -> supersedes(run, old)),
                    Verdict.aborted("a newer run took its place"));
            scheduler.advance();
        }
    }

    private boolean askToAbort(Predicate<StoredRun> which, Verdict verdict) {
        var doomed = store.open().stream()
                .filter(run -> run.phase().isOpen())
                .filter(which)
                .toList();
        if (!doomed.isEmpty()) {
            store.askToAbort(doomed, verdict);
        }
        return !doomed.isEmpty();
    }

    private static boolean supersedes(StoredRun run, StoredRun old) {
        return run.type() == Run.Type.PRESUBMIT
                && old.subject()
                        .isPresubmitOf(
                                run.repo().orElseThrow().item(run.pulls().get(0).number()))
                && old.context().equalsIgnoreCase(run.context())
                && old.id().compareTo(run.id()) < 0;
    }
}
