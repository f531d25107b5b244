package dev.bowsprit.core.store;

import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one writing thread. Writes that arrive together share a transaction, and so one flush to disk. */
final class GroupCommit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommit.class);
    private static final int MAX_GROUP = 256;

    private record Write(Consumer<Sql> changes, CompletableFuture<Void> done) {}

    private final Connection connection;
    private final BlockingQueue<Write> waiting = new LinkedBlockingQueue<>();
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("store"));
    private volatile boolean healthy = true;

    GroupCommit(Connection connection) {
        this.connection = connection;
    }

    CompletableFuture<Void> submit(Consumer<Sql> changes) {
        var write = new Write(changes, new CompletableFuture<>());
        waiting.add(write);
        try {
            thread.execute(this::commitWaiting);
        } catch (RejectedExecutionException e) {
            if (waiting.remove(write)) {
                write.done().completeExceptionally(new StoreException("the database is closed"));
            }
        }
        return write.done();
    }

    boolean isHealthy() {
        return healthy && !thread.isShutdown();
    }

    private void commitWaiting() {
        var group = new ArrayList<Write>();
        if (waiting.drainTo(group, MAX_GROUP) > 0) {
            commit(group);
        }
    }

    private void commit(List<Write> group) {
        var sql = new Sql(connection);
        try {
            sql.update("BEGIN IMMEDIATE");
            group.forEach(write -> write.changes().accept(sql));
            sql.update("COMMIT");
        } catch (RuntimeException | Error e) {
            rollBack(sql);
            failed(group, e);
            return;
        }
        healthy = true;
        sql.committed();
        group.forEach(write -> write.done().complete(null));
    }

    /** One bad write must not fail those that happened to share its transaction. */
    private void failed(List<Write> group, Throwable cause) {
        if (group.size() > 1) {
            group.forEach(write -> commit(List.of(write)));
            return;
        }
        if (healthy && cause instanceof StoreException) {
            LOG.error("Webhooks are refused until the database can be written again: {}", cause.getMessage());
            healthy = false;
        }
        group.get(0).done().completeExceptionally(cause);
    }

    private static void rollBack(Sql sql) {
        try {
            sql.update("ROLLBACK");
        } catch (StoreException e) {
            LOG.debug("SQLite had already rolled back, as it does on a full disk", e);
        }
    }

    /** Finishes the writes that were accepted. */
    @Override
    public void close() {
        thread.shutdown();
        Daemons.await(thread, Duration.ofSeconds(30));
        Database.release(connection);
    }
}
