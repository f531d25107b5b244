package dev.bowsprit.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.Objects;

/** Brings a database up to date with the numbered SQL files beside this class. A released file never changes. */
final class Migrations {
    static final int LATEST = 1;

    private Migrations() {}

    static void apply(Connection connection) {
        var sql = new Sql(connection);
        int version = versionOf(sql);
        if (version > LATEST) {
            throw new StoreException("its format is version " + version + ", and this Bowsprit reads up to " + LATEST
                    + "; run the newer release that wrote it");
        }
        sql.list(row -> row.getString(1), "PRAGMA journal_mode = WAL");
        while (version < LATEST) {
            migrate(sql, ++version);
        }
    }

    private static int versionOf(Sql sql) {
        var tables = sql.list(row -> row.getString(1), "SELECT name FROM sqlite_master WHERE type = 'table'");
        if (tables.isEmpty()) {
            return 0;
        }
        if (!tables.contains("schema_version")) {
            throw new StoreException("it is not a Bowsprit database");
        }
        return sql.first(row -> row.getInt(1), "SELECT MAX(version) FROM schema_version")
                .orElse(0);
    }

    private static void migrate(Sql sql, int version) {
        sql.update("BEGIN IMMEDIATE");
        sql.update("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER PRIMARY KEY)");
        for (var statement : script(version).split(";\\R")) {
            sql.update(statement);
        }
        sql.update("INSERT INTO schema_version VALUES (?)", version);
        sql.update("COMMIT");
    }

    private static String script(int version) {
        try (var in = Objects.requireNonNull(Migrations.class.getResourceAsStream(version + ".sql"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
