package dev.bowsprit.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.core.Plugins;
import dev.bowsprit.core.config.ConfigFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExampleConfigurationTest {
    @Test
    void theExampleLoadsWithoutAWarningAndTurnsOnWhatItSays() {
        var report = ConfigFiles.of(Path.of("../../config/plugins.yaml"))
                .withProwConfig(Path.of("../../config/config.yaml"))
                .check(Plugins.installed());

        assertThat(report.errors()).isEmpty();
        assertThat(report.warnings()).isEmpty();
        assertThat(report.configuration().pluginsFor(RepoName.of("acme/widgets")))
                .containsExactlyInAnyOrder("lgtm", "approve", "hold", "trigger", "cherrypick", "tide");
    }
}
