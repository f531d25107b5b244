package dev.bowsprit.api.github;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An issue or pull request, as one read found it. Long lists are fetched in full when first asked for. */
public interface Item extends ItemSummary {
    enum State {
        OPEN,
        CLOSED,
        MERGED
    }

    /** Who put a label on, and when. */
    record Labelling(Login actor, Instant time) {}

    Set<Login> assignees();

    Optional<Milestone> milestone();

    /** The body as a post, with its last editor. */
    Post description();

    /** Comments, submitted reviews and inline comments, as worded now, oldest first. The description is not one. */
    List<Post> posts();

    /** The last time that this label was added, whether or not it is still there. */
    Optional<Labelling> lastLabelling(Label label);

    /** When it was closed or merged, unless it is open. */
    Optional<Instant> closedAt();
}
