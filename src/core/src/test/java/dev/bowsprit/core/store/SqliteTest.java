package dev.bowsprit.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest {
    @TempDir
    Path folder;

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
    void aNewerFormatIsLeftAlone() throws IOException {
        var file = folder.resolve("db");
        try (var database = Database.open(file)) {
            database.write(sql -> sql.update("INSERT INTO schema_version VALUES (?)", Migrations.LATEST + 1));
        }

        assertRefusedAndUntouched(file, "newer release");
    }

    @Test
    void aFileThatIsNoDatabaseIsLeftAlone() throws IOException {
        assertRefusedAndUntouched(
                Files.writeString(folder.resolve("db"), "These are my notes. ".repeat(100)), "not a database");
    }

    @Test
    void aDamagedFileIsLeftAlone() throws IOException {
        var file = folder.resolve("db");
        Database.open(file).close();
        var bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 5 * 4096, 6 * 4096, (byte) 0x55);

        assertRefusedAndUntouched(Files.write(file, bytes), "damaged");
    }

    @Test
    void aBackupTakenWhileItIsOpenIsWhole() {
        var file = folder.resolve("db");
        try (var backend = new Sqlite(file)) {
            StoredFormats.load(backend, 1);
            backend.reading(
                    sql -> sql.update("VACUUM INTO ?", folder.resolve("backup").toString()));
        }

        try (var restored = Database.open(folder.resolve("backup"))) {
            StoredFormats.assertWhole(restored);
        }
    }

    private static void assertRefusedAndUntouched(Path file, String reason) throws IOException {
        var before = Files.readAllBytes(file);

        assertThatThrownBy(() -> Database.open(file)).hasMessageContainingAll(file.toString(), reason);
        assertThat(file).hasBinaryContent(before);
    }
}
