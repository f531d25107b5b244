package dev.bowsprit.sandbox.github.model;

import java.util.Map;

/** An inline comment, which always belongs to a review. */
public final class LineRemark extends Note {
    private final Review review;
    private final String path;

    LineRemark(Review review, String path, String body) {
        super(review.ticket(), review.author(), body);
        this.review = review;
        this.path = path;
    }

    public Review review() {
        return review;
    }

    public String path() {
        return path;
    }

    @Override
    public String url() {
        return ticket().url() + "#discussion_r" + id();
    }

    @Override
    Happening happening(String action, User actor) {
        return Happening.in(ticket().project(), "pull_request_review_comment", action, actor)
                .with(Map.of("pull_request", ticket(), "comment", this));
    }
}
