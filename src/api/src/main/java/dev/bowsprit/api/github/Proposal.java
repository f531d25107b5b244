package dev.bowsprit.api.github;

/** A pull request to open. Immutable. */
public final class Proposal {
    private final RepoName source;
    private final String branch;
    private final String base;
    private final String title;
    private final String body;
    private final boolean draft;

    private Proposal(RepoName source, String branch, String base, String title, String body, boolean draft) {
        this.source = source;
        this.branch = branch;
        this.base = base;
        this.title = title;
        this.body = body;
        this.draft = draft;
    }

    /** Proposes a branch of {@code source}, which is the repository or a fork of it, for merging into {@code base}. */
    public static Proposal of(RepoName source, String branch, String base) {
        return new Proposal(source, branch, base, branch, "", false);
    }

    public Proposal described(String newTitle, String newBody) {
        return new Proposal(source, branch, base, newTitle, newBody, draft);
    }

    public Proposal asDraft() {
        return new Proposal(source, branch, base, title, body, true);
    }

    public RepoName source() {
        return source;
    }

    public String branch() {
        return branch;
    }

    public String base() {
        return base;
    }

    public String title() {
        return title;
    }

    public String body() {
        return body;
    }

    public boolean isDraft() {
        return draft;
    }
}
