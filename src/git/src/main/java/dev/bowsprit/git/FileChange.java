package dev.bowsprit.git;

import org.jspecify.annotations.Nullable;

/** A file, link or submodule that differs between two trees. */
record FileChange(
        String path, @Nullable Entry before, @Nullable Entry after) {
    boolean isAddition() {
        return before == null;
    }

    boolean isDeletion() {
        return after == null;
    }
}
