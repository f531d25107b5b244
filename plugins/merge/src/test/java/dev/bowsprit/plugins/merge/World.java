package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.core.Engine;
import dev.bowsprit.core.Plugins;
import dev.bowsprit.core.Webhook;
import dev.bowsprit.core.config.ConfigFiles;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.sandbox.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The real engine, store and plugins on a {@link ModelGitHub}, with the clock and the network in the test's hands. */
final class World implements AutoCloseable {
    private static final String PLUGINS = "plugins: {acme/widgets: {plugins: [hold, lgtm, scripted]}}\n";
    private static final String CONFIG = """
            tide:
              queries: [{repos: [acme/widgets], labels: [lgtm], missingLabels: [do-not-merge/hold]}]
              context_options: {required-contexts: [build]}
            """;

    private final ManualClock clock = new ManualClock(Instant.parse("2026-03-02T09:00:00Z"));

    final ScriptedCi ci = new ScriptedCi();
    final ModelGitHub github = new ModelGitHub(clock, this::send);

    private final Queue<CompletableFuture<Void>> inFlight = new ConcurrentLinkedQueue<>();
    private final Engine.Builder settings;
    private volatile Engine engine;
    private volatile @Nullable List<Event> diverted;

    World(Path folder) throws IOException {
        List<PluginSpec> plugins = Stream.concat(Plugins.installed().stream(), Stream.of(ci.spec()))
                .toList();
        Configuration configuration = ConfigFiles.of(Files.writeString(folder.resolve("plugins.yaml"), PLUGINS))
                .withProwConfig(Files.writeString(folder.resolve("config.yaml"), CONFIG))
                .load(plugins);
        settings = Engine.builder(github.port(), plugins, () -> configuration)
                .dataDirectory(folder)
                .catchUpPeriod(Duration.ofMinutes(2))
                .clock(clock);
        engine = settings.start();
        settle();
    }

    Environment environment() {
        return engine.report(Environment.class).orElseThrow();
    }

    /** Changes GitHub, and waits for all that follows. */
    void act(Runnable change) {
        synchronized (github) {
            change.run();
        }
        settle();
    }

    /** Returns, unsent, the webhooks that the action causes. */
    List<Event> unheard(Runnable action) {
        var caught = Collections.synchronizedList(new ArrayList<Event>());
        diverted = caught;
        action.run();
        diverted = null;
        return caught;
    }

    /** A new engine then starts on the same database. */
    void whileDown(Runnable action) {
        engine.stop(Duration.ZERO);
        unheard(action);
        engine = settings.start();
        settle();
    }

    void send(Event event) {
        var caught = diverted;
        if (caught != null) {
            caught.add(event);
        } else {
            var delivery = new Webhook(UUID.randomUUID().toString(), "event", Map.of(), new byte[0]);
            var payload = new PayloadReader.Payload(event.repo().toString(), List.of(event));
            inFlight.add(engine.inbox().store(delivery, payload).toCompletableFuture());
        }
    }

    void tick(Duration time) {
        clock.advance(time);
        settle();
    }

    /** In growing steps, so that what falls due early is done early. */
    void timePasses(int seconds) {
        for (int passed = 0, step = 1; passed < seconds; passed += step, step = 1 + passed / 4) {
            tick(Duration.ofSeconds(Math.min(step, seconds - passed)));
        }
    }

    /** Bowsprit's writes cause webhooks in their turn, so this ends only with a round that caused none. */
    void settle() {
        do {
            for (var delivery = inFlight.poll(); delivery != null; delivery = inFlight.poll()) {
                delivery.join();
            }
            assertThat(engine.awaitIdle(Duration.ofMinutes(2))).as("idle").isTrue();
        } while (!inFlight.isEmpty());
    }

    @Override
    public void close() {
        try (var last = engine) {
            assertThat(last.backlog().parked()).isEmpty();
        }
    }
}
