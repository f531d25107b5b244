package dev.bowsprit.sandbox;

import java.util.List;
import java.util.Optional;

/** A pull request. Every answer is its state now. */
public final class Pull extends Issue {
    Pull() {}

    /** The id of the head commit. */
    public String head() {
        throw new UnsupportedOperationException();
    }

    public String headBranch() {
        throw new UnsupportedOperationException();
    }

    /** Where the head branch lives. */
    public Repo headRepo() {
        throw new UnsupportedOperationException();
    }

    public String baseBranch() {
        throw new UnsupportedOperationException();
    }

    public boolean isDraft() {
        throw new UnsupportedOperationException();
    }

    public boolean isMerged() {
        throw new UnsupportedOperationException();
    }

    public Optional<String> mergeCommit() {
        throw new UnsupportedOperationException();
    }

    /** In alphabetical order. */
    public List<String> requestedReviewers() {
        throw new UnsupportedOperationException();
    }

    /** Oldest first. */
    public List<Commit> commits() {
        throw new UnsupportedOperationException();
    }

    /** The paths that it changes, in order; for a rename, the new one. */
    public List<String> changedFiles() {
        throw new UnsupportedOperationException();
    }

    /** The text of a file at the head. */
    public Optional<String> file(String path) {
        throw new UnsupportedOperationException();
    }

    /** Starts a GitHub Actions workflow on the current head, for the {@code pull_request} event. */
    public Run startsWorkflow(String name) {
        throw new UnsupportedOperationException();
    }

    public Run startsWorkflow(String name, String event) {
        throw new UnsupportedOperationException();
    }
}
