package dev.bowsprit.plugins.jobs.runs;

import dev.bowsprit.api.Environment;
import dev.bowsprit.plugins.jobs.config.JobConfig;
import dev.bowsprit.plugins.jobs.output.OutputLimits;
import dev.bowsprit.plugins.jobs.output.Outputs;
import dev.bowsprit.plugins.jobs.runner.RunOutcome;
import dev.bowsprit.plugins.jobs.runner.Runner;
import dev.bowsprit.support.report.Runs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes runs from the queue to the runner, and stores how they end. Only the store counts, so a restart or a new leader
 * needs no code of its own: a run that is stored as running and is unknown here gets resumed.
 *
 * <p>Of several replicas only the leader schedules, and the store refuses the changes of any other.
 */
public final class RunScheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunScheduler.class);

    private record Result(RunStatus status, List<Runs.FailedTest> failedTests) {
        Result(RunStatus status) {
            this(status, List.of());
        }

        static Result error(String detail) {
            return new Result(RunStatus.of(RunOutcome.error(detail)));
        }
    }

    private final Environment environment;
    private final RunStore store;
    private final Outputs outputs;
    private final Optional<ActiveRuns> activeRuns;

    private final Consumer<StoredRun> queueReport;
    private final Consumer<StoredRun> onNewState;

    /** The open runs, oldest first, so that an event reads only its own. Valid while {@link #isOpenCurrent}. */
    private final Map<String, StoredRun> open = new TreeMap<>();

    /** Results that the store has not taken yet. With them an outage of the database repeats no finished job. */
    private final Map<String, Result> unstored = new HashMap<>();

    /** The open runs of which this process has said that they are queued. */
    private final Set<String> toldAsQueued = new HashSet<>();

    private volatile boolean isOpenCurrent;
    private boolean closed;

    /**
     * After a crash, both listeners may get the same thing twice.
     *
     * @param queueReport must store the report of an ended run
     * @param onNewState hears when a run is queued, starts and ends
     */
    public RunScheduler(
            Environment environment,
            Outputs outputs,
            Optional<Runner> runner,
            Consumer<StoredRun> queueReport,
            Consumer<StoredRun> onNewState) {

        this.environment = environment;
        this.store = new RunStore(environment.leaderMemory(), environment);
        this.outputs = outputs;

        this.queueReport = queueReport;
        this.onNewState = onNewState;
        this.activeRuns = runner.map(chosen -> new ActiveRuns(chosen, this::leads));
    }

    /** Does all that the stored runs call for, those of other replicas included. */
    public synchronized void advance() {
        if (closed || !leads()) {
            return;
        }
        isOpenCurrent = false;
        var runs = store.open();
        var ids = runs.stream().map(StoredRun::id).collect(Collectors.toSet());
        open.clear();
        unstored.keySet().retainAll(ids);
        toldAsQueued.retainAll(ids);
        activeRuns.ifPresent(active -> active.stopAllBut(ids));
        follow(runs);
    }

    /** Does what these runs call for, and starts those that then have room. */
    synchronized void process(List<StoredRun> changed) {
        if (changed.isEmpty() || closed || !leads()) {
            return;
        }
        if (isOpenCurrent) {
            follow(changed.stream()
                    .flatMap(run -> store.open(run.id()).stream())
                    .toList());
        } else {
            advance();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        activeRuns.ifPresent(ActiveRuns::close);
    }

    private boolean leads() {
        boolean leads = environment.isLeader();
        if (!leads) {
            isOpenCurrent = false;
        }
        return leads;
    }

    private void follow(List<StoredRun> runs) {
        isOpenCurrent = false;
        var aborts = store.abortsAskedFor();
        runs.forEach(run -> settle(run, Optional.ofNullable(aborts.get(run.id()))));
        activeRuns.ifPresent(this::startWhatFits);
        isOpenCurrent = true;
    }

    /** Ends a run that cannot go on, and resumes one that nothing works on. */
    private void settle(StoredRun run, Optional<RunStatus> abort) {
        if (run.phase() == RunPhase.QUEUED && !toldAsQueued.contains(run.id())) {
            onNewState.accept(run);
            toldAsQueued.add(run.id());
        }
        var result = abort.map(Result::new).or(() -> Optional.ofNullable(unstored.get(run.id())));
        if (!run.phase().isOpen()) {
            reportAndClose(run);
        } else if (activeRuns.isEmpty()) {
            end(run, result.orElseGet(() -> Result.error("the runner was turned off")));
        } else if (result.isPresent()) {
            stopAndEnd(activeRuns.get(), run, result.get());
        } else {
            open.put(run.id(), run);
            if (run.phase() == RunPhase.RUNNING && !activeRuns.get().includes(run.id())) {
                launch(activeRuns.get(), run, true);
            }
        }
    }

    private void stopAndEnd(ActiveRuns active, StoredRun run, Result result) {
        if (run.phase() == RunPhase.RUNNING) {
            active.stop(run.id(), store.specOf(run.id()));
        }
        end(run, result);
    }

    private void startWhatFits(ActiveRuns active) {
        var limits =
                new ConcurrencyLimits(environment.setting(JobConfig.SETTING).plank());
        for (var queued : limits.admit(open.values(), active.capacity())) {
            // Another replica may have led since this one last read it.
            if (store.open(queued.id())
                    .filter(run -> run.phase() == RunPhase.QUEUED)
                    .isPresent()) {
                var run = queued.running(environment.clock().instant());
                store.update(run, List.of());
                open.put(run.id(), run);
                launch(active, run, false);
            }
        }
    }

    private void launch(ActiveRuns active, StoredRun run, boolean resumed) {
        onNewState.accept(run);
        var spec = store.specOf(run.id());
        if (wasNameReused(run)) {
            stopAndEnd(active, run, Result.error("another repository has taken the name of this one"));
            return;
        }
        var limits = run.repo()
                .map(environment::presentName)
                .map(repo -> environment.setting(OutputLimits.SETTING, repo))
                .orElseGet(() -> environment.setting(OutputLimits.SETTING));
        var recorder = outputs.record(
                run.id(),
                limits,
                (outcome, failedTests) -> ended(active, run, new Result(RunStatus.of(outcome), failedTests)));
        try {
            active.launch(run.id(), spec, recorder, resumed);
        } catch (RuntimeException e) {
            LOG.error("The runner would not take run {} of {}", run.id(), run.job(), e);
            end(run, Result.error("the runner refused it"));
        }
    }

    /** A spec says what to clone by name, which must still lead to the repository that the run is for. */
    private boolean wasNameReused(StoredRun run) {
        return run.repo()
                .filter(tested -> run.repositories().stream()
                        .map(environment::permanentName)
                        .noneMatch(tested::equals))
                .isPresent();
    }

    /** Throws if the result cannot be stored now, so that the runner keeps what another leader could adopt. */
    private synchronized void ended(ActiveRuns active, StoredRun run, Result result) {
        active.forget(run.id());
        unstored.put(run.id(), result);
        store.open(run.id()).filter(stored -> stored.phase().isOpen()).ifPresent(stored -> end(stored, result));
        process(List.of(run));
    }

    private void end(StoredRun run, Result result) {
        var ended = run.endedWith(result.status(), environment.clock().instant());
        store.update(ended, result.failedTests());
        LOG.info("Run {} of {}: {}", run.id(), run.job(), result.status().description());
        reportAndClose(ended);
    }

    private void reportAndClose(StoredRun run) {
        open.remove(run.id());
        unstored.remove(run.id());
        queueReport.accept(run);
        onNewState.accept(run);
        store.close(run);
    }
}
