package dev.bowsprit.api.reconcile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One way in which a repository differs from the configuration, and the change that ends it.
 *
 * @param name the branch, or the label as it is to be called
 */
public record Difference(String name, Action action, List<Value> values, SettingChange change) {
    public enum Action {
        CREATE,
        UPDATE,
        RENAME,
        MIGRATE,
        DELETE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A text is empty where there is no value. */
    public record Value(String key, String found, String wanted) {
        @Override
        public String toString() {
            return key + ": " + (found.isEmpty() ? "(none)" : found) + " -> " + (wanted.isEmpty() ? "(none)" : wanted);
        }
    }

    /** The values that are not the same in two descriptions, in order of key. */
    public static List<Value> between(Map<String, String> found, Map<String, String> wanted) {
        return Stream.concat(found.keySet().stream(), wanted.keySet().stream())
                .distinct()
                .sorted()
                .map(key -> new Value(key, found.getOrDefault(key, ""), wanted.getOrDefault(key, "")))
                .filter(value -> !value.found().equals(value.wanted()))
                .toList();
    }

    /** Whether it deletes something, or takes the last of its rules off a branch. */
    public boolean isRemoval() {
        return action == Action.DELETE
                || (change instanceof SettingChange.Protect protect
                        && protect.found().filter(Protection::hasRules).isPresent()
                        && !protect.wanted().hasRules());
    }
}
