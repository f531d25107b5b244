package dev.bowsprit.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineSettingsTest {
    @Test
    void thePersonsOwnConfigurationIsNotRead(@TempDir Path home) throws Exception {
        Files.writeString(home.resolve(".gitconfig"), "[http]\n\tsslVerify = false\n");
        MachineSettings.ignore();

        var config = SystemReader.getInstance()
                .openUserConfig(null, FS.DETECTED.newInstance().setUserHome(home.toFile()));
        config.load();

        assertThat(config.getSections()).isEmpty();
    }

    @Test
    void theCommitterComesFromTheEnvironmentAndThenTheRepository(@TempDir Path directory) {
        var git = RealGit.init(directory);
        git.run("config", "user.name", "Configured");
        git.run("config", "user.email", "configured@example.test");

        try (var repository = LocalRepository.open(directory)) {
            var committer = repository.committer(Map.of("GIT_COMMITTER_NAME", "Exported"));
            assertThat(List.of(committer.name(), committer.email()))
                    .containsExactly("Exported", "configured@example.test");
        }
    }
}
