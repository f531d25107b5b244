package dev.bowsprit.api.github;

import java.util.List;
import java.util.Optional;

/** The commits of a pull request. */
public interface Commits {
    interface Commit {
        String id();

        /** The subject and the body. */
        String message();

        /** More than one for a merge. */
        int parentCount();

        /** The account that owns {@link #authorEmail}, which whoever makes a commit can set at will. */
        Optional<Login> author();

        String authorName();

        String authorEmail();

        default String subject() {
            return message().lines().findFirst().orElse("");
        }
    }

    /** Oldest first. */
    List<Commit> list();

    /** False if GitHub cut the list short, as it does at 250 commits. Nothing may be granted on such a list. */
    boolean isComplete();
}
