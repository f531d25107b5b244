package dev.bowsprit.sandbox.github.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A submitted review. */
public final class Review extends Note {
    private final String commit;
    private final List<LineRemark> comments = new ArrayList<>();
    private Verdict verdict;

    Review(PullTicket pull, User author, String body, Verdict verdict, String commit) {
        super(pull, author, body);
        this.verdict = verdict;
        this.commit = commit;
    }

    public Verdict verdict() {
        return verdict;
    }

    public String commit() {
        return commit;
    }

    public List<LineRemark> comments() {
        return comments.stream().filter(Note::exists).toList();
    }

    public void dismiss(User actor) {
        Denied.require(verdict != Verdict.COMMENTED, "Can not dismiss a commented pull request review");
        verdict = Verdict.DISMISSED;
        announce("dismissed", actor);
    }

    @Override
    public String url() {
        return ticket().url() + "#pullrequestreview-" + id();
    }

    LineRemark add(String path, String text) {
        var comment = new LineRemark(this, path, text);
        comments.add(comment);
        return comment;
    }

    @Override
    Happening happening(String action, User actor) {
        return Happening.in(ticket().project(), "pull_request_review", action, actor)
                .with(Map.of("pull_request", ticket(), "review", this));
    }
}
