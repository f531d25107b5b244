package dev.bowsprit.api.github;

import java.util.Optional;

/**
 * How to merge a pull request. GitHub refuses if the head is no longer this commit.
 *
 * @param title of the new commit; empty leaves it, like the message, to GitHub
 */
public record Merge(String head, Method method, Optional<String> title, Optional<String> message) {
    public enum Method {
        MERGE,
        SQUASH,
        REBASE
    }
}
