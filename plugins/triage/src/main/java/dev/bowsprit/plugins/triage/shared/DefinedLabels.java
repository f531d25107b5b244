package dev.bowsprit.plugins.triage.shared;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import java.util.Optional;

/** Looks up the labels that a post names. However many do not exist, the repository's list is read afresh only once. */
public final class DefinedLabels {
    private static final String REFRESHED_FOR = "labels-refreshed-for";

    private final Turn turn;
    private final String post;

    public DefinedLabels(Turn turn, Post post) {
        this.turn = turn;
        this.post = post.url().toString();
    }

    /** The label as the repository spells it, if it is defined. */
    public Optional<Label> find(Label label) {
        if (turn.memory().get(REFRESHED_FOR, String.class).equals(Optional.of(post))) {
            return turn.repository().labels().stream().filter(label::equals).findFirst();
        }
        var found = turn.repository().label(label);
        if (found.isEmpty()) {
            turn.memory().put(REFRESHED_FOR, post);
        }
        return found;
    }
}
