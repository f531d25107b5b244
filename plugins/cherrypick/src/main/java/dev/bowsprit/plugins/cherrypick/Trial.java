package dev.bowsprit.plugins.cherrypick;

import java.util.List;

/**
 * What git made of a pick, in brief.
 *
 * @param files the first few files that conflict, out of {@code fileCount}
 * @param prerequisites pull requests that changed the same lines earlier and are missing from the target
 */
record Trial(Result result, List<String> files, int fileCount, List<Integer> prerequisites) {
    static final Trial CLEAN = new Trial(Result.CLEAN, List.of(), 0, List.of());
    static final Trial EMPTY = new Trial(Result.EMPTY, List.of(), 0, List.of());
    private static final int MAX_FILES = 5;

    enum Result {
        CLEAN,
        EMPTY,
        CONFLICT
    }

    static Trial conflict(List<String> files, List<Integer> prerequisites) {
        return new Trial(Result.CONFLICT, files.stream().limit(MAX_FILES).toList(), files.size(), prerequisites);
    }
}
