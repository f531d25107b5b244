package dev.bowsprit.plugins.cherrypick.model;

import java.util.List;
import java.util.Optional;

/**
 * The result of a pick in brief, as it is stored and shown.
 *
 * @param files the first files that conflict, out of {@code fileCount}
 * @param prerequisites pull requests that changed the same lines earlier and are missing from the target
 * @param descriptions their titles and sizes, each as one line of Markdown
 * @param isCleanWithThem whether a pick together with them was tried, and was clean
 * @param proposal the digest of the proposed resolution, if there is one
 */
public record PickSummary(
        Result result,
        List<String> files,
        int fileCount,
        List<Integer> prerequisites,
        List<String> descriptions,
        boolean isCleanWithThem,
        Optional<String> proposal) {
    public static final PickSummary CLEAN =
            new PickSummary(Result.CLEAN, List.of(), 0, List.of(), List.of(), false, Optional.empty());
    public static final PickSummary EMPTY =
            new PickSummary(Result.EMPTY, List.of(), 0, List.of(), List.of(), false, Optional.empty());
    private static final int MAX_FILES = 100;

    public enum Result {
        CLEAN,
        EMPTY,
        CONFLICT
    }

    public static PickSummary conflict(List<String> files, Optional<String> proposal) {
        return new PickSummary(
                Result.CONFLICT,
                files.stream().limit(MAX_FILES).toList(),
                files.size(),
                List.of(),
                List.of(),
                false,
                proposal);
    }

    public PickSummary needing(List<Integer> pulls, List<String> described, boolean isClean) {
        return new PickSummary(result, files, fileCount, pulls, described, isClean, proposal);
    }
}
