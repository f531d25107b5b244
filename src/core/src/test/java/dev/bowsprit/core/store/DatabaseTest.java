package dev.bowsprit.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    @TempDir
    Path folder;

    @Test
    void whatIsWrittenOutlivesTheProcess() {
        var file = folder.resolve("a folder?with#odd%20names/bowsprit.db");
        try (var database = Database.open(file)) {
            database.write(sql -> Marks.put(sql, "a", "1", Instant.EPOCH));
        }

        assertThat(file).isNotEmptyFile();
        try (var database = Database.open(file)) {
            assertThat(valueOf(database, "a")).contains("1");
        }
    }

    @Test
    void aFailedWriteChangesNothingAndSparesItsNeighbours() {
        try (var database = Database.open(folder.resolve("db"))) {
            var gate = new CompletableFuture<Void>();
            var first = database.writeLater(sql -> gate.join());
            var bad = database.writeLater(sql -> {
                Marks.put(sql, "bad", "1", Instant.EPOCH);
                throw new IllegalStateException("no");
            });
            var good = database.writeLater(sql -> Marks.put(sql, "good", "1", Instant.EPOCH));
            gate.complete(null);
            CompletableFuture.allOf(first, good).join();

            assertThatThrownBy(bad::join).hasRootCauseMessage("no");
            assertThat(valueOf(database, "bad")).isEmpty();
            assertThat(valueOf(database, "good")).contains("1");
        }
    }

    @Test
    void aFullDatabaseIsUnwritableUntilAWriteSucceeds() {
        try (var database = Database.open(folder.resolve("db"))) {
            database.write(sql -> sql.list(row -> row.getInt(1), "PRAGMA max_page_count = 1"));

            assertThatThrownBy(() -> database.write(sql -> Marks.put(sql, "a", "x".repeat(100_000), Instant.EPOCH)))
                    .hasMessageContaining("full");
            assertThat(database.isWritable()).isFalse();

            database.write(sql -> sql.list(row -> row.getInt(1), "PRAGMA max_page_count = 1000"));
            assertThat(database.isWritable()).isTrue();
        }
    }

    @Test
    void aSecondUserIsRefused() {
        try (var first = Database.open(folder.resolve("db"))) {
            assertThatThrownBy(() -> Database.open(folder.resolve("db"))).hasMessageContaining("another Bowsprit");
            assertThat(first.isWritable()).isTrue();
        }
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        var file = folder.resolve("db");
        try (var database = Database.open(file)) {
            database.write(sql -> sql.update("INSERT INTO schema_version VALUES (?)", Migrations.LATEST + 1));
        }
        var before = Files.readAllBytes(file);

        assertThatThrownBy(() -> Database.open(file)).hasMessageContaining("newer release");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aFileThatIsNoDatabaseIsRefusedAndLeftAlone() throws IOException {
        var text = "These are my notes. ".repeat(100);
        var file = Files.writeString(folder.resolve("db"), text);

        assertThatThrownBy(() -> Database.open(file)).hasMessageContainingAll(file.toString(), "not a database");
        assertThat(file).hasContent(text);
    }

    @Test
    void pruningDropsOldMarksOnly() {
        var now = Instant.parse("2030-01-01T00:00:00Z");
        try (var database = Database.open(folder.resolve("db"))) {
            database.write(sql -> {
                Marks.put(sql, "old", "1", now.minus(Duration.ofDays(31)));
                Marks.put(sql, "recent", "1", now.minus(Duration.ofDays(29)));
                Pruning.prune(sql, now);
            });

            assertThat(valueOf(database, "old")).isEmpty();
            assertThat(valueOf(database, "recent")).isPresent();
        }
    }

    private static Optional<String> valueOf(Database database, String name) {
        return database.read(sql -> Marks.get(sql, name)).map(Marks.Mark::value);
    }
}
