package dev.bowsprit.core;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Database;
import dev.bowsprit.core.store.Journal;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.StoreException;
import dev.bowsprit.core.store.WorkQueue;
import dev.bowsprit.core.tasks.Resources;
import dev.bowsprit.core.tasks.SweepPlanner;
import dev.bowsprit.core.tasks.TaskRunner;
import dev.bowsprit.core.turn.Turns;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Dispatcher;
import dev.bowsprit.core.work.LaneRunner;
import dev.bowsprit.core.work.Services;
import dev.bowsprit.core.work.StoringInbox;
import dev.bowsprit.core.work.Upkeep;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Bowsprit without its web server: it stores what arrives in its inbox, and works through it. */
public final class Engine implements AutoCloseable {
    private final Services services;
    private final Dispatcher dispatcher;
    private final Resources resources;
    private final Turns turns;
    private final TaskRunner tasks;
    private final AtomicBoolean stopped = new AtomicBoolean();

    private Engine(Builder settings, Database database) {
        dispatcher = new Dispatcher(settings.clock);
        services = new Services(
                settings.github,
                settings.plugins,
                settings.configuration,
                database,
                new WorkQueue(dispatcher::wake),
                settings.clock,
                settings.dryRun);
        resources = new Resources(services, settings.flags, settings.home().resolve("cache"));
        turns = new Turns(services);
        tasks = new TaskRunner(services, resources);
    }

    public static Builder builder(GitHub github, List<PluginSpec> plugins, Supplier<Configuration> configuration) {
        return new Builder(github, plugins, configuration);
    }

    public Inbox inbox() {
        return new StoringInbox(services);
    }

    /** Whether a moment came, within this much real time, at which nothing was running or due by the clock. */
    public boolean awaitIdle(Duration timeout) {
        return dispatcher.awaitIdle(timeout);
    }

    public Backlog backlog() {
        return services.database().read(sql -> {
            var counts = services.queue().counts(sql);
            return new Backlog(
                    counts.waiting(), counts.retrying(), services.queue().parked(sql, 100));
        });
    }

    /** What was decided and written for an item, newest first. */
    public List<Journal.Entry> journalOf(ItemRef item) {
        return services.database().read(sql -> Journal.of(sql, item, 200));
    }

    /** Waits this long for the work under way. All other work stays stored for the next start. */
    public void stop(Duration grace) {
        if (stopped.compareAndSet(false, true)) {
            dispatcher.stop(grace);
            services.database().close();
            resources.close();
        }
    }

    @Override
    public void close() {
        stop(Duration.ofSeconds(10));
    }

    private void start(MeterRegistry metrics) {
        resources.prepare();
        gauge(metrics, "waiting", WorkQueue.Counts::waiting);
        gauge(metrics, "retrying", WorkQueue.Counts::retrying);
        gauge(metrics, "parked", WorkQueue.Counts::parked);

        Map<Lane, Supplier<Optional<Instant>>> chores =
                Map.of(Upkeep.LANE, new Upkeep(services)::step, SweepPlanner.LANE, new SweepPlanner(services)::step);
        var runner = new LaneRunner(services, this::handle, metrics);
        services.database().read(services.queue()::lanes).forEach(due -> dispatcher.wake(due.getKey(), due.getValue()));
        chores.keySet().forEach(lane -> dispatcher.wake(lane, services.now()));
        dispatcher.start(
                lane -> chores.getOrDefault(lane, () -> runner.step(lane)).get());
    }

    private void handle(Attempt attempt) {
        var cause = attempt.order().cause();
        if (cause instanceof Cause.Events events && attempt.order().number() == 0) {
            tasks.branchesPushed(attempt, events);
        } else if (cause instanceof Cause.Events events) {
            turns.handle(attempt, events);
        } else if (cause instanceof Cause.Message message) {
            turns.handle(attempt, message);
        } else if (cause instanceof Cause.Comment comment) {
            turns.handle(attempt, comment);
        } else if (cause instanceof Cause.Run run) {
            tasks.run(attempt, run);
        } else if (cause instanceof Cause.Visit visit) {
            tasks.visit(attempt, visit);
        }
    }

    private void gauge(MeterRegistry metrics, String state, ToIntFunction<WorkQueue.Counts> count) {
        Gauge.builder(
                        "bowsprit.work",
                        () -> count.applyAsInt(services.database().read(services.queue()::counts)))
                .description("Pieces of work that are not done")
                .tag("state", state)
                .register(metrics);
    }

    /** The settings of an engine. */
    public static final class Builder {
        private final GitHub github;
        private final List<PluginSpec> plugins;
        private final Supplier<Configuration> configuration;
        private Path dataDirectory = Path.of("data");
        private boolean dryRun;
        private Clock clock = Clock.systemUTC();
        private MeterRegistry metrics = new CompositeMeterRegistry();
        private Map<String, String> flags = Map.of();

        private Builder(GitHub github, List<PluginSpec> plugins, Supplier<Configuration> configuration) {
            this.github = github;
            this.plugins = List.copyOf(plugins);
            this.configuration = configuration;
        }

        public Builder dataDirectory(Path directory) {
            dataDirectory = directory;
            return this;
        }

        /** A dry run keeps its state apart, so that a later live run does not take its work for done. */
        public Builder dryRun(boolean withholdsWrites) {
            dryRun = withholdsWrites;
            return this;
        }

        public Builder clock(Clock source) {
            clock = source;
            return this;
        }

        public Builder metrics(MeterRegistry registry) {
            metrics = registry;
            return this;
        }

        /** The values given for plugins' flags, by name with its dashes. */
        public Builder flags(Map<String, String> values) {
            flags = Map.copyOf(values);
            return this;
        }

        /** Opens the store and takes up whatever work it holds. Throws {@link StartupException}. */
        public Engine start() {
            Engine engine = null;
            try {
                engine = new Engine(this, Database.open(home().resolve("bowsprit.db")));
                engine.start(metrics);
                return engine;
            } catch (StoreException | IllegalArgumentException e) {
                if (engine != null) {
                    engine.close();
                }
                throw new StartupException(e);
            }
        }

        private Path home() {
            return dryRun ? dataDirectory.resolve("dry-run") : dataDirectory;
        }
    }
}
