package dev.bowsprit.sandbox;

import java.util.List;
import java.util.Optional;
import java.net.URI;

/**
 * A repository. Setting it up does not start Bowsprit and takes no time; one that runs gets GitHub's webhooks. Where
 * a method takes a revision, that is a branch, a tag or a commit id.
 */
public final class Repo {
    Repo() {}

    public String fullName() {
        throw new UnsupportedOperationException();
    }

    /** Anyone may fetch from a public repository. A push needs a token as its password. */
    public URI cloneUrl() {
        throw new UnsupportedOperationException();
    }

    /** Commits one file to the default branch. */
    public Repo has(String path, String text) {
        throw new UnsupportedOperationException();
    }

    /** Adds a commit by {@code founder} to a branch, and returns its id. */
    public String commit(String branch, Edits edits) {
        throw new UnsupportedOperationException();
    }

    /** Branches off the default branch. */
    public Repo createBranch(String name) {
        throw new UnsupportedOperationException();
    }

    public Repo createBranch(String name, String revision) {
        throw new UnsupportedOperationException();
    }

    public Repo createTag(String name, String revision) {
        throw new UnsupportedOperationException();
    }

    /** Defines labels. As on GitHub, adding an unknown label to an item defines it too. */
    public Repo createLabels(String... names) {
        throw new UnsupportedOperationException();
    }

    public Repo createMilestone(String title) {
        throw new UnsupportedOperationException();
    }

    public Repo closeMilestone(String title) {
        throw new UnsupportedOperationException();
    }

    /** Grants {@code read}, {@code triage}, {@code write}, {@code maintain} or {@code admin}. */
    public Repo addCollaborator(Person person, String role) {
        throw new UnsupportedOperationException();
    }

    public Repo removeCollaborator(Person person) {
        throw new UnsupportedOperationException();
    }

    public Repo makePrivate() {
        throw new UnsupportedOperationException();
    }

    /** Every write through the API or git is then refused. */
    public Repo archive() {
        throw new UnsupportedOperationException();
    }

    public Repo forbidForks() {
        throw new UnsupportedOperationException();
    }

    /** Rejects git pushes to the branches that start with a prefix, in these words. New forks inherit this. */
    public Repo refusePushes(String branchPrefix, String reason) {
        throw new UnsupportedOperationException();
    }

    public Repo acceptPushes() {
        throw new UnsupportedOperationException();
    }

    /** In alphabetical order. */
    public List<String> branches() {
        throw new UnsupportedOperationException();
    }

    /** The id of the commit that a revision names. */
    public String tip(String revision) {
        throw new UnsupportedOperationException();
    }

    public Optional<String> file(String revision, String path) {
        throw new UnsupportedOperationException();
    }

    /** The commits that a revision reaches, newest first. */
    public List<Commit> log(String revision) {
        throw new UnsupportedOperationException();
    }

    /** In any state, oldest first. */
    public List<Pull> pullRequests() {
        throw new UnsupportedOperationException();
    }

    /** Those {@link #pullRequests} that have this base branch. */
    public List<Pull> pullRequestsInto(String baseBranch) {
        throw new UnsupportedOperationException();
    }

    /** In any state, oldest first, without pull requests. */
    public List<Issue> issues() {
        throw new UnsupportedOperationException();
    }
}
