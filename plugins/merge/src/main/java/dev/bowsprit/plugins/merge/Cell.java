package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.Memory;
import java.util.Optional;

/** One typed key of a memory. A write that would change nothing is not made. */
record Cell<T>(Memory memory, String key, Class<T> type) {
    Optional<T> get() {
        return memory.get(key, type);
    }

    void set(T value) {
        put(Optional.of(value));
    }

    void clear() {
        put(Optional.empty());
    }

    void put(Optional<T> value) {
        if (!get().equals(value)) {
            value.ifPresentOrElse(present -> memory.put(key, present), () -> memory.remove(key));
        }
    }
}
