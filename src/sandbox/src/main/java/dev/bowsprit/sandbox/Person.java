package dev.bowsprit.sandbox;

/**
 * Someone who uses GitHub. Each action sends its webhooks and, in a {@link Story}, returns once Bowsprit is idle.
 * People are not held to their permissions: they do what the test says.
 */
public final class Person {
    Person() {}

    public String login() {
        throw new UnsupportedOperationException();
    }

    /** Shows an e-mail address on the profile. */
    public void publishesEmail(String address) {
        throw new UnsupportedOperationException();
    }

    /** Their posts stay, as those of {@code ghost}. */
    public void deletesAccount() {
        throw new UnsupportedOperationException();
    }

    /** Opens an issue in the first repository. */
    public Issue opensIssue(String title, String body) {
        throw new UnsupportedOperationException();
    }

    public Issue opensIssue(Repo repo, String title, String body) {
        throw new UnsupportedOperationException();
    }

    /** Opens a pull request with the defaults of {@link NewPull}. */
    public Pull opensPullRequest(String title) {
        throw new UnsupportedOperationException();
    }

    /** Opens a pull request with one commit for each of the edits. */
    public Pull opensPullRequest(String title, Edits... commits) {
        throw new UnsupportedOperationException();
    }

    public Pull opens(NewPull pull) {
        throw new UnsupportedOperationException();
    }

    public Comment comments(Issue item, String text) {
        throw new UnsupportedOperationException();
    }

    /** Comments on the first line of a file in the diff. */
    public Comment commentsInline(Pull pr, String path, String text) {
        throw new UnsupportedOperationException();
    }

    /** Submits a review that only comments. */
    public Comment reviews(Pull pr, String text) {
        throw new UnsupportedOperationException();
    }

    public Comment approves(Pull pr) {
        throw new UnsupportedOperationException();
    }

    public Comment approves(Pull pr, String text) {
        throw new UnsupportedOperationException();
    }

    /** Submits an approving review from a page that still shows an earlier head. */
    public Comment approvesCommit(Pull pr, String commit, String text) {
        throw new UnsupportedOperationException();
    }

    public Comment requestsChanges(Pull pr, String text) {
        throw new UnsupportedOperationException();
    }

    public void dismisses(Comment review) {
        throw new UnsupportedOperationException();
    }

    /** Edits a comment, inline comment or review, which may be someone else's. */
    public void edits(Comment comment, String text) {
        throw new UnsupportedOperationException();
    }

    public void deletes(Comment comment) {
        throw new UnsupportedOperationException();
    }

    public void retitles(Issue item, String title) {
        throw new UnsupportedOperationException();
    }

    public void editsDescription(Issue item, String text) {
        throw new UnsupportedOperationException();
    }

    public void labels(Issue item, String... labels) {
        throw new UnsupportedOperationException();
    }

    public void unlabels(Issue item, String label) {
        throw new UnsupportedOperationException();
    }

    public void assigns(Issue item, Person assignee) {
        throw new UnsupportedOperationException();
    }

    public void unassigns(Issue item, Person assignee) {
        throw new UnsupportedOperationException();
    }

    /** The milestone is made if need be. */
    public void setsMilestone(Issue item, String title) {
        throw new UnsupportedOperationException();
    }

    public void requestsReview(Pull pr, Person reviewer) {
        throw new UnsupportedOperationException();
    }

    public void closes(Issue item) {
        throw new UnsupportedOperationException();
    }

    public void reopens(Issue item) {
        throw new UnsupportedOperationException();
    }

    public void marksReady(Pull pr) {
        throw new UnsupportedOperationException();
    }

    public void convertsToDraft(Pull pr) {
        throw new UnsupportedOperationException();
    }

    public void retargets(Pull pr, String baseBranch) {
        throw new UnsupportedOperationException();
    }

    /** Pushes a commit that adds a new file at the root, and returns the new head. */
    public String pushes(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Pushes one commit, and returns the new head. */
    public String pushes(Pull pr, Edits edits) {
        throw new UnsupportedOperationException();
    }

    /** Pushes one commit straight to a branch, and returns its id. */
    public String pushes(Repo repo, String branch, Edits edits) {
        throw new UnsupportedOperationException();
    }

    /** Replaces all commits by one on the tip of the base branch, and returns the new head. */
    public String forcePushes(Pull pr, Edits edits) {
        throw new UnsupportedOperationException();
    }

    /** Moves the head to a commit that exists already, such as an earlier head. */
    public void forcePushes(Pull pr, String commit) {
        throw new UnsupportedOperationException();
    }

    /** Force-pushes one new commit with the same tree, and returns it. */
    public String squashes(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Force-pushes the same commits on the tip of the base branch, and returns the new head. */
    public String rebases(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Merges the base branch into the head branch, and returns the new head. */
    public String updatesBranch(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Merges with a merge commit, and returns it. */
    public String merges(Pull pr) {
        throw new UnsupportedOperationException();
    }

    public String squashMerges(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Returns the last of the rebased commits. */
    public String rebaseMerges(Pull pr) {
        throw new UnsupportedOperationException();
    }

    /** Open pull requests from or to the branch are closed, as on GitHub. */
    public void deletesBranch(Repo repo, String branch) {
        throw new UnsupportedOperationException();
    }

    /** Their fork of the repository, made if need be. */
    public Repo forks(Repo repo) {
        throw new UnsupportedOperationException();
    }

    public void deletes(Repo repo) {
        throw new UnsupportedOperationException();
    }
}
