package dev.bowsprit.core;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.context.PluginResources;
import dev.bowsprit.core.intake.EventIntake;
import dev.bowsprit.core.intake.Inbox;
import dev.bowsprit.core.journal.Journal;
import dev.bowsprit.core.replicas.Leases;
import dev.bowsprit.core.replicas.Replica;
import dev.bowsprit.core.replicas.SingleProcessLeases;
import dev.bowsprit.core.shadow.BackgroundGitHub;
import dev.bowsprit.core.shadow.Shadow;
import dev.bowsprit.core.shadow.ShadowReport;
import dev.bowsprit.core.store.Database;
import dev.bowsprit.core.store.PostgresUrl;
import dev.bowsprit.core.store.queue.DueLane;
import dev.bowsprit.core.store.queue.ParkedWork;
import dev.bowsprit.core.store.queue.WorkQueue;
import dev.bowsprit.core.tasks.SweepPlanner;
import dev.bowsprit.core.tasks.TaskRunner;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.CrashCounter;
import dev.bowsprit.core.work.DatabaseUpkeep;
import dev.bowsprit.core.work.DelayLog;
import dev.bowsprit.core.work.Dispatcher;
import dev.bowsprit.core.work.LaneRunner;
import dev.bowsprit.core.work.PacingQueue;
import dev.bowsprit.core.work.PeriodicWork;
import dev.bowsprit.core.work.Services;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Bowsprit without its web server: it stores what arrives in its inbox, and works through it. */
public final class Engine implements AutoCloseable {
    private final Services services;
    private final Dispatcher dispatcher;
    private final PluginResources resources;
    private final CrashCounter crashes;
    private final Optional<Replica> replica;
    private final AtomicBoolean stopped = new AtomicBoolean();

    private Engine(Builder settings, Database database) {
        dispatcher = new Dispatcher(settings.clock, settings.executor);
        var queue = new WorkQueue(dispatcher::wake);
        replica = database.isShared() ? Optional.of(new Replica(database, queue, dispatcher::wake)) : Optional.empty();
        var sole = new SingleProcessLeases();
        Supplier<Leases> leases = () -> replica.map(Replica::get).orElse(sole);
        services = new Services(
                settings.dryRun ? new BackgroundGitHub(settings.github) : settings.github,
                settings.plugins,
                settings.configuration,
                database,
                queue,
                new PacingQueue(database, queue, settings.clock),
                leases,
                settings.clock,
                settings.dryRun,
                settings.polls);
        resources = new PluginResources(services, settings.flags, settings.home());
        crashes = new CrashCounter(services);
    }

    public static Builder builder(GitHub github, List<PluginSpec> plugins, Supplier<Configuration> configuration) {
        return new Builder(github, plugins, configuration);
    }

    public Inbox inbox() {
        return new EventIntake(services);
    }

    /** Whether a moment came, within this much real time, at which nothing was running or due by the clock. */
    public boolean awaitIdle(Duration timeout) {
        return dispatcher.awaitIdle(timeout);
    }

    public Overview overview() {
        return new Overview(services);
    }

    public EndedSessions endedSessions() {
        return new EndedSessions(services);
    }

    public Backlog backlog() {
        return services.database().read(sql -> {
            var counts = services.queue().counts(sql);
            return new Backlog(counts.waiting(), counts.retrying(), ParkedWork.latest(sql, 100));
        });
    }

    /** Queues parked work again, behind what is waiting. False if there is no such parked work. */
    public boolean replay(long parkedId) {
        return services.database().writeAndGet(sql -> services.queue().replay(sql, parkedId, services.now()));
    }

    /** Forgets parked work. False if there is no such parked work. */
    public boolean drop(long parkedId) {
        return services.database()
                .writeAndGet(sql -> ParkedWork.take(sql, parkedId).isPresent());
    }

    /** What was decided and written for an item, newest first. */
    public List<Journal.Entry> journalOf(ItemRef item) {
        return services.database().read(sql -> Journal.of(sql, item, 200));
    }

    /** What each plugin that {@linkplain PluginSpec#reports reports} this type says, in the order of the plugins. */
    public <R> List<R> reports(Class<R> type) {
        var reports = new ArrayList<R>();
        for (var plugin : services.plugins()) {
            for (Declaration.Report<?> report : plugin.declared(Declaration.Report.class)) {
                if (report.type().equals(type)) {
                    reports.add(type.cast(report.factory().apply(resources.environmentOf(plugin))));
                }
            }
        }
        return reports;
    }

    /** The first of {@link #reports}, for a type that one plugin has. */
    public <R> Optional<R> report(Class<R> type) {
        return reports(type).stream().findFirst();
    }

    /** Waits this long for the work under way. All other work stays stored for the next start. */
    public void stop(Duration grace) {
        if (stopped.compareAndSet(false, true)) {
            dispatcher.stop(grace);
            crashes.stop();
            resources.close();
            replica.ifPresent(Replica::close);
            services.database().close();
        }
    }

    @Override
    public void close() {
        stop(Duration.ofSeconds(10));
    }

    private void start(MeterRegistry metrics, Duration catchUpPeriod, Runnable beforeWork, Runnable prerequisite) {
        if (services.dryRun()) {
            Shadow.begin(services);
            new ShadowReport(services).addMetrics(metrics);
        }
        resources.prepare();
        gauge(metrics, "waiting", WorkQueue.Counts::waiting);
        gauge(metrics, "retrying", WorkQueue.Counts::retrying);
        gauge(metrics, "parked", WorkQueue.Counts::parked);

        var onLeader = Stream.concat(
                Stream.of(SweepPlanner.periodicWork(services, catchUpPeriod)),
                new TaskRunner(resources).timers().stream());
        var periodic = Stream.concat(
                        Stream.of(
                                DatabaseUpkeep.periodicWork(services),
                                services.pacing().start(),
                                DelayLog.periodicWork(services)),
                        onLeader.map(work -> work.onLeaderOnly(services.leases())))
                .collect(Collectors.toMap(PeriodicWork::lane, work -> work));
        var router = new WorkRouter(resources, metrics);
        Consumer<Attempt> prepare = attempt -> beforeWork.run();
        var runner = new LaneRunner(services, prepare.andThen(router), crashes, metrics);
        services.database().read(services.queue()::lanes).forEach(dispatcher::wake);
        periodic.keySet().forEach(lane -> dispatcher.wake(new DueLane(lane, services.now(), false)));
        prerequisite.run();
        dispatcher.start(
                lane -> periodic.containsKey(lane) ? periodic.get(lane).run(services.clock()) : runner.step(lane));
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
        private Duration catchUpPeriod = Duration.ZERO;
        private Optional<PostgresUrl> postgres = Optional.empty();
        private Optional<Executor> executor = Optional.empty();
        private Runnable beforeWork = () -> {};
        private boolean dryRun;
        private boolean polls;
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

        /** Without one, the store is an SQLite file in the data directory. So it always is for a dry run. */
        public Builder postgres(Optional<PostgresUrl> url) {
            postgres = url;
            return this;
        }

        /** A dry run keeps its state apart, so that a later live run does not take its work for done. */
        public Builder dryRun(boolean withholdsWrites) {
            dryRun = withholdsWrites;
            return this;
        }

        /** How often to look for what webhooks did not tell. Without this, or with zero, never. */
        public Builder catchUpPeriod(Duration period) {
            catchUpPeriod = period;
            return this;
        }

        /** Says that no webhooks come. Catch-up then also looks for the results of checks, and for new repositories. */
        public Builder polls(boolean withoutWebhooks) {
            polls = withoutWebhooks;
            return this;
        }

        /** Runs before each piece of work, which waits if this throws {@code RetryLater}. */
        public Builder beforeWork(Runnable step) {
            beforeWork = step;
            return this;
        }

        public Builder clock(Clock source) {
            clock = source;
            return this;
        }

        /** Lets a simulation decide when each step of a lane runs. The executor must not run it within the call. */
        public Builder executor(Executor steps) {
            executor = Optional.of(steps);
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

        /** Opens the store and takes up whatever work it holds. What it throws has a message of one line that names the cause. */
        public Engine start() {
            return startAfter(() -> {});
        }

        /** Gets ready, and runs the prerequisite before any work. If that throws, no work is done. */
        public Engine startAfter(Runnable prerequisite) {
            Engine engine = null;
            try {
                engine = new Engine(this, openDatabase());
                engine.start(metrics, catchUpPeriod, beforeWork, prerequisite);
                return engine;
            } catch (RuntimeException e) {
                if (engine != null) {
                    engine.close();
                }
                throw e;
            }
        }

        private Database openDatabase() {
            return postgres.filter(url -> !dryRun)
                    .map(Database::open)
                    .orElseGet(() -> Database.open(Database.fileIn(home())));
        }

        private Path home() {
            return dryRun ? dataDirectory.resolve("dry-run") : dataDirectory;
        }
    }
}
