package dev.bowsprit.core.store;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** What differs between SQLite and PostgreSQL. All other SQL is the same for both. */
interface Backend extends AutoCloseable {
    /** Lends a connection. Throws {@link StoreException} if none can be had. */
    <T> T reading(Function<Sql, T> use);

    /** The same, for the one writing thread. */
    void writing(Consumer<Sql> use);

    /** Begins a transaction that excludes all other writers, those of other processes included. */
    void begin(Sql sql);

    List<String> tables(Sql sql);

    /** Puts the backend's own words for {@code SERIAL_KEY} and {@code BYTEWISE_TEXT} into a schema. */
    String translate(String schema);

    /** Called once the format is known to be ours. */
    default void prepare(Sql sql) {}

    /** Whether other processes may be using the database. */
    boolean isShared();

    @Override
    void close();
}
