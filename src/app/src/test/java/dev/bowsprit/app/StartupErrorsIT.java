package dev.bowsprit.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever keeps the packaged jar from running is one line, and an exit code that is not 0. */
class StartupErrorsIT {
    private Deployment site;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        site = new Deployment(folder);
    }

    @AfterEach
    void stop() {
        site.close();
    }

    private String failureWith(String... flags) throws IOException {
        var bot = site.launch(
                Stream.concat(Stream.of("--log-level=warn"), Stream.of(flags)).toArray(String[]::new));
        assertThat(bot.exitCode()).as(bot.output()).isEqualTo(1);
        assertThat(bot.output()).hasLineCount(1).startsWith("bowsprit: ").doesNotContain("Exception");
        return bot.output();
    }

    @Test
    void aMissingSecret() throws IOException {
        assertThat(failureWith("--hmac-secret-file=nowhere")).contains("--hmac-secret-file nowhere", "no such file");
    }

    @Test
    void aRefusedToken() throws IOException {
        site.write("token", "a-revoked-token");

        assertThat(failureWith()).contains("--github-token-path").doesNotContain("a-revoked-token");
    }

    @Test
    void aKeyThatIsNone() throws IOException {
        assertThat(failureWith("--github-token-path=", "--github-app-id=1", "--github-app-private-key-path=token"))
                .contains("--github-app-private-key-path")
                .doesNotContain(site.github.token());
    }

    @Test
    void aBusyPort() throws IOException {
        try (var busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failureWith("--port=" + busy.getLocalPort())).contains("port " + busy.getLocalPort());
        }
        assertThat(site.github.requests()).as("no work was begun").isEmpty();
    }

    @Test
    void aDataFolderThatAnotherProcessUses() throws IOException {
        site.serve("--data-dir=shared-data");

        assertThat(failureWith("--data-dir=shared-data")).contains("shared-data");
    }

    @Test
    void doctorForeseesThatSqliteCannotUnpackItsLibrary(@TempDir Path folder) throws IOException {
        var notAFolder = Files.createFile(folder.resolve("tmp"));
        var command = new ArrayList<>(QuickJava.with("-Djava.io.tmpdir=" + notAFolder));
        command.addAll(List.of("doctor", "--github-token-path=none", "--github-endpoint=" + site.github.endpoint()));
        var doctor = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(doctor.getInputStream())
                .asString(UTF_8)
                .containsPattern("error +Database: .*must allow writing and running files");
    }

    @Test
    void aMistakeInTheConfiguration() throws IOException {
        site.write("plugins.yaml", "plugins:\n  acme:\n    plugins: {hold: true}");

        assertThat(failureWith()).contains("plugins.yaml:3");
    }
}
