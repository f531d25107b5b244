package dev.bowsprit.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsIT {
    @Test
    void everyMetricThatAnAlertNamesIsServed(@TempDir Path folder) throws IOException {
        var named = Pattern.compile("((?:bowsprit|prow)_\\w+)\\{")
                .matcher(Files.readString(Tool.ROOT.resolve("deploy/alerts.yaml")))
                .results()
                .map(metric -> "# TYPE " + metric.group(1) + " ")
                .toList();

        try (var deployment = new Deployment(folder)) {
            var metrics = deployment.serve().address("/metrics").toString();
            deployment.aliceComments(deployment.alice.opensIssue(deployment.repo, "Uploads fail", ""), "/hold");

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(Browser.open(metrics).body())
                            .contains(named)
                            .contains("state=\"parked\"", "state=\"retrying\"", "response_code=\"200\""));
        }
    }
}
