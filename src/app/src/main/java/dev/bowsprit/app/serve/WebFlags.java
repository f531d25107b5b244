package dev.bowsprit.app.serve;

import dev.bowsprit.web.WebServer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where Bowsprit listens, and whom it believes. */
final class WebFlags {
    static final String SECRET = "--hmac-secret-file";

    @Option(names = SECRET, paramLabel = "FILE", description = "The webhook's secret, or a map of secrets.")
    Path secretFile = Path.of("/etc/webhook/hmac");

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on.")
    String address = "0.0.0.0";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "For webhooks, probes and metrics. 0 takes any free port.")
    int port = 8888;

    @Option(
            names = "--webhook-path",
            paramLabel = "PATH",
            converter = Values.UrlPath.class,
            description = "Where webhooks are posted.")
    String webhookPath = "/hook";

    @Option(
            names = "--health-port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "Answers the probes on this port too.")
    private @Nullable Integer healthPort;

    @Option(
            names = "--metrics-port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "Moves /metrics to this port.")
    private @Nullable Integer metricsPort;

    WebServer.Builder applyTo(WebServer.Builder server) {
        Values.given(healthPort).ifPresent(server::healthPort);
        Values.given(metricsPort).ifPresent(server::metricsPort);
        return server.bind(address).port(port).webhookPath(webhookPath);
    }
}
