package dev.bowsprit.core.store;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** Bowsprit's store. A write is durable when it returns. */
public final class Database implements AutoCloseable {
    private final Backend backend;
    private final GroupCommit writer;

    private Database(Backend backend) {
        try {
            Migrations.apply(backend, Migrations.LATEST);
        } catch (StoreException e) {
            backend.close();
            throw new StoreException("cannot open " + backend, e);
        }
        this.backend = backend;
        this.writer = new GroupCommit(backend);
    }

    /** Creates or migrates an SQLite file. One that is corrupt, or from a newer Bowsprit, is refused and left alone. */
    public static Database open(Path file) {
        return new Database(new Sqlite(file));
    }

    /** The same for a PostgreSQL database, which must exist. */
    public static Database open(PostgresUrl url) {
        return new Database(new Postgres(url));
    }

    /** Where the SQLite file of a data directory is. */
    public static Path fileIn(Path dataDirectory) {
        return dataDirectory.resolve("bowsprit.db");
    }

    /** Sees all that has been committed. The reading must not call the database again. */
    public <T> T read(Function<Sql, T> reading) {
        return backend.reading(reading);
    }

    /** Makes all of the changes or none. They run on the one writing thread, so they must be quick. */
    public void write(Consumer<Sql> changes) {
        try {
            writeLater(changes).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Like {@link #write}, with a result. */
    public <T> T writeAndGet(Function<Sql, T> changes) {
        var result = new AtomicReference<T>();
        write(sql -> result.set(changes.apply(sql)));
        return Objects.requireNonNull(result.get());
    }

    /** Like {@link #write}, without waiting. */
    public CompletableFuture<Void> writeLater(Consumer<Sql> changes) {
        return writer.submit(changes);
    }

    /** Whether the last write succeeded. */
    public boolean isWritable() {
        return writer.isHealthy();
    }

    /** Whether replicas may be using it too. */
    public boolean isShared() {
        return backend.isShared();
    }

    @Override
    public void close() {
        writer.close();
        backend.close();
    }

    Backend backend() {
        return backend;
    }
}
