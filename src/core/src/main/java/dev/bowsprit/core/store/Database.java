package dev.bowsprit.core.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;

/** One SQLite file, locked against a second process. A write is on disk when it returns. */
public final class Database implements AutoCloseable {
    private static final int READERS = 3;

    private final FileChannel lock;
    private final GroupCommit writer;
    private final BlockingQueue<Connection> readers;

    private Database(FileChannel lock, List<Connection> connections) {
        this.lock = lock;
        this.writer = new GroupCommit(connections.get(0));
        this.readers = new LinkedBlockingQueue<>(connections.subList(1, connections.size()));
    }

    /** Creates or migrates the file. One that is corrupt, or from a newer Bowsprit, is refused and left as it is. */
    public static Database open(Path file) {
        var lock = lock(file);
        var connections = new ArrayList<Connection>();
        try {
            connections.add(connect(file));
            Migrations.apply(connections.get(0));
            while (connections.size() <= READERS) {
                connections.add(connect(file));
            }
            return new Database(lock, connections);
        } catch (SQLException | StoreException e) {
            connections.forEach(Database::release);
            release(lock);
            throw new StoreException("cannot open " + file, e);
        }
    }

    /** Sees all that has been committed. The reading must not call the database again. */
    public <T> T read(Function<Sql, T> reading) {
        Connection connection;
        try {
            connection = readers.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("interrupted while waiting for the database");
        }
        try {
            return reading.apply(new Sql(connection));
        } finally {
            readers.add(connection);
        }
    }

    /** Makes all of the changes or none. They run on the one writing thread, so they must be quick. */
    public void write(Consumer<Sql> changes) {
        try {
            writeLater(changes).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Like {@link #write}, without waiting. */
    public CompletableFuture<Void> writeLater(Consumer<Sql> changes) {
        return writer.submit(changes);
    }

    /** Whether the last write succeeded. */
    public boolean isWritable() {
        return writer.isHealthy();
    }

    @Override
    public void close() {
        writer.close();
        readers.forEach(Database::release);
        release(lock);
    }

    private static Connection connect(Path file) throws SQLException {
        var config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(5000);
        config.setGetGeneratedKeys(false);
        return config.createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    }

    private static FileChannel lock(Path file) {
        var folder = file.toAbsolutePath().resolveSibling("");
        try {
            Files.createDirectories(folder);
            var channel = FileChannel.open(
                    folder.resolve(file.getFileName() + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!acquire(channel)) {
                channel.close();
                throw new StoreException(
                        "another Bowsprit is using " + folder + "; stop it or choose another --data-dir");
            }
            return channel;
        } catch (IOException e) {
            throw new StoreException("cannot write to the data directory " + folder + " (" + e + ")");
        }
    }

    private static boolean acquire(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    static void release(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            LoggerFactory.getLogger(Database.class).warn("Could not close the database: {}", e.getMessage());
        }
    }
}
