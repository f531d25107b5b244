package dev.bowsprit.plugins.review.gate;

import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Commits;

/**
 * What a gate makes of a pull request.
 *
 * @param text for its notice; empty if there is nothing to say
 */
public record Finding(Kind kind, String text) {
    public enum Kind {
        CLEAR,
        BLOCKED,
        /** Too large to judge, or the rules are faulty. That blocks, until a person takes the label off. */
        UNCHECKED
    }

    public static final Finding CLEAR = new Finding(Kind.CLEAR, "");

    public static Finding blocked(String text) {
        return new Finding(Kind.BLOCKED, text);
    }

    /** Completes "I cannot check ...". */
    public static Finding unchecked(String what) {
        return new Finding(
                Kind.UNCHECKED,
                "I cannot check " + what
                        + ". Split the pull request, or ask a maintainer to check it and remove the label.");
    }

    /** For a pull request whose listed files are in order. */
    public static Finding clearIfComplete(ChangedFiles files, String concern) {
        return files.isComplete() ? CLEAR : unchecked(concern + ", as GitHub does not list all the changed files");
    }

    /** For a pull request whose listed commits are in order. */
    public static Finding clearIfComplete(Commits commits, String concern) {
        return commits.isComplete() ? CLEAR : unchecked(concern + ", as GitHub does not list all the commits");
    }
}
