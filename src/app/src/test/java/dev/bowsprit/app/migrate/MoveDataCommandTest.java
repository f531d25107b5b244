package dev.bowsprit.app.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.core.store.Database;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.PostgresUrl;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class MoveDataCommandTest {
    private static final String UNUSED = "postgres://postgres@127.0.0.1:1/unused";

    @TempDir
    Path data;

    @Test
    void copiesOnceAndNeverShowsThePassword() throws IOException {
        try (var sqlite = Database.open(Database.fileIn(data))) {
            sqlite.write(sql -> Marks.put(sql, "name", "value", Instant.EPOCH));
        }
        try (var server = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(1))
                .start()) {
            var url = "postgres://postgres:s3cret@127.0.0.1:" + server.getPort() + "/postgres";

            assertThat(moveTo(url)).contains("1 marks", "Copied to").doesNotContain("s3cret");
            assertThat(moveTo(url)).contains("has been used already").doesNotContain("s3cret", "Copied to");
            try (var postgres = Database.open(new PostgresUrl(url))) {
                assertThat(postgres.<Optional<Marks.Mark>>read(sql -> Marks.get(sql, "name")))
                        .contains(new Marks.Mark("value", Instant.EPOCH));
            }
        }
    }

    @Test
    void aFolderWithoutAStoreIsNamedAndLeftEmpty() {
        assertThat(moveTo(UNUSED)).contains("bowsprit.db does not exist");
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void aStoreThatIsInUseIsRefused() {
        try (var serving = Database.open(Database.fileIn(data))) {
            assertThat(moveTo(UNUSED)).contains("another Bowsprit is using");
            assertThat(serving.isWritable()).isTrue();
        }
    }

    private String moveTo(String url) {
        var output = new StringWriter();
        new CommandLine(new MoveDataCommand())
                .setOut(new PrintWriter(output, true))
                .setErr(new PrintWriter(output, true))
                .execute("--data-dir", data.toString(), "--database-url", url);
        return output.toString();
    }
}
