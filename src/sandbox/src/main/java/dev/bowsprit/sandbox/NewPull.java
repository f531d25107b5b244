package dev.bowsprit.sandbox;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A pull request that someone is about to open. Unless told otherwise it comes from a new branch of the author's fork,
 * goes to the default branch of the first repository, and adds one file of its own at the root.
 */
public final class NewPull {
    final String title;
    final List<Edits> commits = new ArrayList<>();
    String body = "";
    Optional<Repo> repo = Optional.empty();
    Optional<String> base = Optional.empty();
    Optional<String> branch = Optional.empty();
    boolean forked = true;
    boolean draft;

    private NewPull(String title) {
        this.title = title;
    }

    public static NewPull titled(String title) {
        return new NewPull(title);
    }

    public NewPull describedAs(String text) {
        body = text;
        return this;
    }

    /** Adds one commit for each argument. */
    public NewPull changing(Edits... edits) {
        commits.addAll(List.of(edits));
        return this;
    }

    public NewPull in(Repo target) {
        repo = Optional.of(target);
        return this;
    }

    public NewPull into(String baseBranch) {
        base = Optional.of(baseBranch);
        return this;
    }

    /** Names the head branch. If it exists already, its commits are kept. */
    public NewPull fromBranch(String name) {
        branch = Optional.of(name);
        return this;
    }

    /** Puts the head branch in the repository itself. */
    public NewPull withoutFork() {
        forked = false;
        return this;
    }

    public NewPull asDraft() {
        draft = true;
        return this;
    }
}
