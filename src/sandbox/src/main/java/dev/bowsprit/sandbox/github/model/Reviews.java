package dev.bowsprit.sandbox.github.model;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The reviews of one pull request, given and awaited. */
public final class Reviews {
    private final PullTicket pull;
    private final List<Review> submitted = new ArrayList<>();
    private final Set<User> requested = new LinkedHashSet<>();

    private final Map<String, Org.Team> requestedTeams = new TreeMap<>();

    Reviews(PullTicket pull) {
        this.pull = pull;
    }

    /** Oldest first. */
    public List<Review> submitted() {
        return List.copyOf(submitted);
    }

    public List<User> requested() {
        return List.copyOf(requested);
    }

    public void request(User actor, User reviewer) {
        if (requested.add(reviewer)) {
            pull.changed("review_requested", actor, Map.of("requested_reviewer", reviewer));
        }
    }

    public void withdraw(User actor, User reviewer) {
        if (requested.remove(reviewer)) {
            pull.changed("review_request_removed", actor, Map.of("requested_reviewer", reviewer));
        }
    }

    /** Slugs, in alphabetical order. */
    public List<String> requestedTeams() {
        return List.copyOf(requestedTeams.keySet());
    }

    public void requestTeam(User actor, Org.Team team) {
        if (requestedTeams.put(team.slug(), team) == null) {
            pull.changed("review_requested", actor, Map.of("requested_team", team));
        }
    }

    public void withdrawTeam(User actor, Org.Team team) {
        if (requestedTeams.remove(team.slug()) != null) {
            pull.changed("review_request_removed", actor, Map.of("requested_team", team));
        }
    }

    /** A review also ends the request for it. */
    public Review submit(User author, Verdict verdict, String text, String commit) {
        var review = new Review(pull, author, text, verdict, commit);
        publish(review);
        return review;
    }

    /** GitHub wraps a lone inline comment in a review without text, and sends a webhook for each. */
    public LineRemark commentInline(User author, String path, String text) {
        var review = new Review(pull, author, "", Verdict.COMMENTED, pull.head());
        var comment = review.add(path, text);
        publish(review);
        comment.announce("created", author);
        return comment;
    }

    private void publish(Review review) {
        submitted.add(review);
        requested.remove(review.author());
        review.announce("submitted", review.author());
    }
}
