package dev.bowsprit.github;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.RepoName;
import java.util.regex.Pattern;

/** What may stand in an expression of the form {@code commit:path}. */
final class GitNames {
    private static final Pattern COMMIT_ID = Pattern.compile("\\p{XDigit}{40}|\\p{XDigit}{64}");

    /** Git reads an empty or dotted segment as something other than a name. */
    private static final Pattern NOT_A_PATH = Pattern.compile("(^|/)\\.{0,2}(/|\\z)");

    private GitNames() {}

    static void requireCommitId(String commit) {
        if (!COMMIT_ID.matcher(commit).matches()) {
            throw new IllegalArgumentException("files are read at the full id of a commit");
        }
    }

    static boolean isPath(String path) {
        return !NOT_A_PATH.matcher(path).find();
    }

    /** GitHub's replicas can lag behind a push, and a file must not seem absent meanwhile. */
    static void requireFound(Json found, RepoName repo, String commit) {
        if (!found.isPresent()) {
            throw new RetryLater("GitHub does not have commit " + commit + " of " + repo);
        }
    }
}
