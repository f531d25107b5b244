package dev.bowsprit.plugins.jobs.runs;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.report.Runs;
import dev.bowsprit.plugins.jobs.output.OutputLimits;
import dev.bowsprit.plugins.jobs.output.Outputs;
import dev.bowsprit.plugins.jobs.output.Recording;
import dev.bowsprit.plugins.jobs.runner.Outcome;
import dev.bowsprit.plugins.jobs.runner.RunSink;
import dev.bowsprit.plugins.jobs.runner.RunSpec;
import dev.bowsprit.plugins.jobs.runner.Runner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes runs from the queue to the runner, and stores how they end. It works from the store alone, so a restart needs
 * no code of its own: a run that is stored as running and is unknown here gets resumed.
 *
 * <p>Of several replicas, only the leader schedules.
 */
public final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);

    private record Active(RunSpec spec, Recording recording) {}

    private final Environment environment;
    private final RunStore store;
    private final Outputs outputs;
    private final Optional<Runner> runner;
    private final Supplier<Capacity> capacity;
    private final Consumer<StoredRun> herald;

    private final Map<String, Active> active = new HashMap<>();
    private boolean closed;

    /** The herald durably makes the end of a run known. After a crash it may hear of one twice. */
    public Scheduler(
            Environment environment,
            Outputs outputs,
            Optional<Runner> runner,
            Supplier<Capacity> capacity,
            Consumer<StoredRun> herald) {
        this.environment = environment;
        this.store = new RunStore(environment.memory());
        this.outputs = outputs;
        this.runner = runner;
        this.capacity = capacity;
        this.herald = herald;
    }

    /** Does all that the stored runs call for. */
    public synchronized void advance() {
        if (closed || !environment.isLeader()) {
            return;
        }
        var aborts = store.abortsAskedFor();
        var open = new ArrayList<StoredRun>();
        for (var run : store.open()) {
            if (!settle(run, Optional.ofNullable(aborts.get(run.id())))) {
                open.add(run);
            }
        }
        runner.ifPresent(chosen -> dispatch(chosen, open));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        runner.ifPresent(Runner::close);
    }

    /** Ends a run that cannot go on, and returns whether it did. */
    private boolean settle(StoredRun run, Optional<Verdict> abort) {
        if (!run.phase().isOpen()) {
            makeKnown(run);
        } else if (abort.isPresent()) {
            if (run.phase() == Phase.RUNNING) {
                stop(run.id(), store.specOf(run.id()));
            }
            end(run, abort.get(), List.of());
        } else if (runner.isEmpty()) {
            end(run, Verdict.of(new Outcome(Outcome.Kind.ERROR, "the runner was turned off")), List.of());
        } else {
            return false;
        }
        return true;
    }

    private void dispatch(Runner chosen, List<StoredRun> open) {
        var endedElsewhere = new HashMap<>(active);
        for (var run : open) {
            if (endedElsewhere.remove(run.id()) == null && run.phase() == Phase.RUNNING) {
                launch(run, chosen::resume);
            }
        }
        endedElsewhere.forEach((id, work) -> stop(id, work.spec()));
        for (var queued : capacity.get().admit(open, chosen.capacity())) {
            var run = queued.running(environment.clock().instant());
            store.update(run, List.of());
            launch(run, chosen::start);
        }
    }

    private void launch(StoredRun run, BiConsumer<RunSpec, RunSink> how) {
        var spec = store.specOf(run.id());
        var limits = run.repo()
                .map(repo -> environment.setting(OutputLimits.SETTING, repo))
                .orElseGet(() -> environment.setting(OutputLimits.SETTING));
        var recording = outputs.record(run.id(), limits, outcome -> ended(run.id(), outcome));
        active.put(run.id(), new Active(spec, recording));
        try {
            how.accept(spec, recording);
        } catch (RuntimeException e) {
            LOG.error("The runner would not take run {} of {}", run.id(), run.job(), e);
            active.remove(run.id());
            end(run, Verdict.of(new Outcome(Outcome.Kind.ERROR, "the runner refused it")), List.of());
        }
    }

    private void stop(String id, RunSpec spec) {
        Optional.ofNullable(active.remove(id))
                .ifPresent(work -> work.recording().close());
        runner.ifPresent(chosen -> chosen.stop(spec));
    }

    /** If storing fails, the run is no longer active here, and so is resumed. */
    private void ended(String id, Outcome outcome) {
        var failedTests = outputs.failedTests(id);
        synchronized (this) {
            active.remove(id);
            store.get(id)
                    .filter(run -> run.phase().isOpen())
                    .ifPresent(run -> end(run, Verdict.of(outcome), failedTests));
            advance();
        }
    }

    private void end(StoredRun run, Verdict verdict, List<Runs.FailedTest> failedTests) {
        var ended = run.endedWith(verdict, environment.clock().instant());
        store.update(ended, failedTests);
        LOG.info("Run {} of {}: {}", run.id(), run.job(), verdict.description());
        makeKnown(ended);
    }

    private void makeKnown(StoredRun run) {
        herald.accept(run);
        store.close(run.id());
    }
}
