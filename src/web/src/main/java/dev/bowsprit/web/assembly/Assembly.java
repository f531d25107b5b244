package dev.bowsprit.web.assembly;

import dev.bowsprit.api.spi.GitHubCache;
import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.core.Engine;
import dev.bowsprit.core.intake.Inbox;
import dev.bowsprit.core.intake.Webhook;
import dev.bowsprit.web.WebServer;
import dev.bowsprit.web.dashboard.Dashboard;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** A running engine with its web server and dashboard. It owns the order in which they start and stop. */
public final class Assembly {
    private final CompletableFuture<Inbox> inbox = new CompletableFuture<>();
    private final CompletableFuture<Dashboard> dashboard = new CompletableFuture<>();
    private final Engine engine;
    private final WebServer web;

    /**
     * Starts both side by side, since loading classes is most of the time to start. No work begins until the ports are
     * open, and if one of the two fails, the other is stopped.
     */
    public Assembly(WebServer.Settings webSettings, Supplier<Engine.Builder> engineSettings) {
        var server = BackgroundStart.of("web", () -> new WebServer(webSettings, new EarlyInbox(inbox), dashboard));
        try {
            engine = engineSettings.get().startAfter(server::await);
        } catch (RuntimeException e) {
            server.whenStarted(started -> started.close(Duration.ZERO));
            throw e;
        }
        web = server.await();
    }

    public Engine engine() {
        return engine;
    }

    public WebServer web() {
        return web;
    }

    /** Until this is called, the server is not ready and deliveries wait. */
    public void acceptWebhooks() {
        inbox.complete(engine.inbox());
    }

    /** A step of its own, so that it need not delay readiness. A page that is asked for sooner waits for it. */
    public void openDashboard(GitHubCache gitHub, Dashboard.Settings settings) {
        dashboard.complete(new Dashboard(engine, gitHub, settings));
    }

    /** Stops taking webhooks, then gives the work under way what is left of the grace period. */
    public void stop(Duration grace) {
        long began = System.nanoTime();
        try (engine) {
            web.close(grace);
            if (dashboard.isDone()) {
                dashboard.join().close();
            }
            var left = grace.minusNanos(System.nanoTime() - began);
            engine.stop(left.isNegative() ? Duration.ZERO : left);
        }
    }

    /** Lets the ports open while the engine still starts. A delivery that comes early waits for it. */
    private record EarlyInbox(CompletableFuture<Inbox> started) implements Inbox {
        @Override
        public CompletionStage<Void> store(Webhook delivery, PayloadReader.Payload payload) {
            return started.thenCompose(inbox -> inbox.store(delivery, payload));
        }

        @Override
        public boolean isReady() {
            return started.isDone()
                    && !started.isCompletedExceptionally()
                    && started.join().isReady();
        }
    }
}
