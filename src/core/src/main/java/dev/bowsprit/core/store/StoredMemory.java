package dev.bowsprit.core.store;

import dev.bowsprit.api.Memory;
import dev.bowsprit.api.github.RepoName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One plugin's memory of an item or a repository. It sees its own changes before they are saved. */
public final class StoredMemory implements Memory {
    private static final int MAX_VALUE = 1 << 20;
    private static final String OWNER = "plugin = ? AND repo = ? AND item = ?";

    /** What becomes of a change. */
    public enum Mode {
        /** Kept until {@link #save}. */
        BUFFERED,
        IMMEDIATE,
        READ_ONLY
    }

    private final Database database;
    private final String plugin;
    private final RepoName repo;
    private final int number;
    private final Mode mode;
    private final Map<String, Optional<String>> changes = new HashMap<>();

    /** Number 0 stands for the repository. */
    public StoredMemory(Database database, String plugin, RepoName repo, int number, Mode mode) {
        this.database = database;
        this.plugin = plugin;
        this.repo = repo;
        this.number = number;
        this.mode = mode;
    }

    @Override
    public <T> Optional<T> get(String key, Class<T> type) {
        var json = changes.containsKey(key) ? changes.get(key) : stored(key);
        return json.map(text -> Json.read(text, type));
    }

    @Override
    public <T> Map<String, T> list(String prefix, Class<T> type) {
        var found = new TreeMap<String, Optional<String>>();
        storedUnder(prefix).forEach(entry -> found.put(entry.getKey(), Optional.of(entry.getValue())));
        found.putAll(changes);
        var values = new TreeMap<String, T>();
        found.forEach((key, json) ->
                json.filter(text -> key.startsWith(prefix)).ifPresent(text -> values.put(key, Json.read(text, type))));
        return values;
    }

    @Override
    public void put(String key, Object value) {
        var json = Json.write(value);
        if (json.length() > MAX_VALUE) {
            throw new IllegalArgumentException("the value for " + key + " is over " + MAX_VALUE + " characters");
        }
        change(key, Optional.of(json));
    }

    @Override
    public void remove(String key) {
        change(key, Optional.empty());
    }

    public void save(Sql sql) {
        changes.forEach((key, json) -> write(sql, key, json));
    }

    private void change(String key, Optional<String> json) {
        switch (mode) {
            case BUFFERED -> changes.put(key, json);
            case IMMEDIATE -> database.write(sql -> write(sql, key, json));
            case READ_ONLY -> throw new IllegalStateException("only a turn may change an item's memory: send a signal");
        }
    }

    private void write(Sql sql, String key, Optional<String> json) {
        sql.update("DELETE FROM memory WHERE " + OWNER + " AND name = ?", plugin, repo, number, key);
        json.ifPresent(
                text -> sql.update("INSERT INTO memory VALUES (?, ?, ?, ?, ?)", plugin, repo, number, key, text));
    }

    private Optional<String> stored(String key) {
        var query = "SELECT value FROM memory WHERE " + OWNER + " AND name = ?";
        return database.read(sql -> sql.first(row -> row.getString(1), query, plugin, repo, number, key));
    }

    private List<Map.Entry<String, String>> storedUnder(String prefix) {
        var query = "SELECT name, value FROM memory WHERE " + OWNER + " AND name >= ? AND name < ?";
        var end = prefix + Character.toString(Character.MAX_CODE_POINT);
        return database.read(sql -> sql.list(
                row -> Map.entry(row.getString(1), row.getString(2)), query, plugin, repo, number, prefix, end));
    }
}
