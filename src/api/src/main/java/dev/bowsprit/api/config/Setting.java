package dev.bowsprit.api.config;

import java.util.List;
import java.util.Map;

/**
 * A part of the configuration, bound to a record when the files are loaded.
 *
 * <p>A component {@code storeTreeHash} reads the key {@code store_tree_hash} in any letter case, unless it has a
 * {@link Key}. Components can be strings, booleans, ints, enums ({@code DRAFT_PR} is {@code draft-pr}), {@code
 * Duration}, {@code URI}, {@link Regex}, {@code Login}, {@code Label}, other records, and lists, sets, string-keyed
 * maps and optionals of these. What is missing is false, zero or empty, and a missing record has all its components
 * missing; use an {@code Optional} for an enum, a duration or a pattern, and to tell missing from false. An
 * empty string counts as missing.
 *
 * <p>To refuse a value, throw {@link IllegalArgumentException} from the record's constructor: the operator sees its
 * message with the file and line.
 */
public final class Setting<T> {
    /** How the value for one repository is found. Organizations and repositories match in any letter case. */
    public enum Layout {
        GLOBAL,
        GLOBAL_LIST,
        ENTRY_BY_REPOS,
        MAP_BY_REPO,
        LAYERED
    }

    private final String key;
    private final Layout layout;
    private final Class<?> type;
    private final boolean inProwConfig;

    private Setting(String key, Layout layout, Class<?> type, boolean inProwConfig) {
        this.key = key;
        this.layout = layout;
        this.type = type;
        this.inProwConfig = inProwConfig;
    }

    /** One value for all repositories. Dots in a key lead into nested mappings. */
    public static <T extends Record> Setting<T> global(String key, Class<T> type) {
        return new Setting<>(key, Layout.GLOBAL, type, false);
    }

    /** One list for all repositories. */
    public static <E> Setting<List<E>> globalList(String key, Class<E> element) {
        return new Setting<>(key, Layout.GLOBAL_LIST, element, false);
    }

    /** A list of entries with {@code repos}. The first that names the repository wins, else the first for its owner. */
    public static <T extends Record> Setting<T> entryByRepos(String key, Class<T> type) {
        return new Setting<>(key, Layout.ENTRY_BY_REPOS, type, false);
    }

    /** A mapping from {@code org/repo} to a mapping, which is the value. */
    public static <V> Setting<Map<String, V>> mapByRepo(String key, Class<V> value) {
        return new Setting<>(key, Layout.MAP_BY_REPO, value, false);
    }

    /**
     * Bowsprit's own form, {@code bowsprit.<feature>.<scope>}. The scopes {@code *}, {@code org} and {@code org/repo}
     * are laid over each other key by key.
     */
    public static <T extends Record> Setting<T> own(String feature, Class<T> type) {
        return new Setting<>("bowsprit." + feature, Layout.LAYERED, type, false);
    }

    /** The same, but read from Prow's {@code config.yaml} rather than {@code plugins.yaml}. */
    public Setting<T> inProwConfig() {
        return new Setting<>(key, layout, type, true);
    }

    public String key() {
        return key;
    }

    public Layout layout() {
        return layout;
    }

    /** The record, or for a list or a mapping the type of its values. */
    public Class<?> type() {
        return type;
    }

    public boolean isInProwConfig() {
        return inProwConfig;
    }

    @Override
    public String toString() {
        return key;
    }
}
