package dev.bowsprit.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExampleConfigurationTest {
    @Test
    void theExamplePassesAStrictCheckAndTurnsOnWhatItSays() {
        var console = new Console();

        int exit = console.run(
                "check-config",
                "--strict",
                "--plugin-config=../../config/plugins.yaml",
                "--config-path=../../config/config.yaml",
                "--job-config-path=../../config/jobs.yaml");

        assertThat(console.out())
                .contains("0 errors, 0 warnings", "cherrypick", "Jobs: 2 presubmits, 1 postsubmit, 1 periodic");
        assertThat(exit).isZero();
    }
}
