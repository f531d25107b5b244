package dev.bowsprit.plugins.review.hold;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.support.prow.Holds;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who holds one pull request. Commands that were accepted are remembered, so a hold outlasts its comment and a refused
 * {@code /unhold} lifts nobody else's. A {@code /hold} in the conversation counts too, since its webhook may be late.
 */
record Holders(Context context, Memory memory) {
    private static final String HOLD = "hold/";
    private static final String LIFT = "lift";
    private static final String WITHDRAWAL = "withdrawal/";

    /** A command, by the post that holds it. */
    private record Accepted(Login writer, Instant time, Post.Kind kind, long id) {
        static Accepted in(Post post) {
            return new Accepted(post.author(), post.time(), post.kind(), post.id());
        }

        /** Posts of different kinds within one second have no known order. */
        boolean isNotBefore(Accepted other) {
            return time.isAfter(other.time)
                    || (time.equals(other.time)
                            && (kind == other.kind ? id >= other.id : other.kind == Post.Kind.DESCRIPTION));
        }
    }

    void rememberHold(Post post) {
        memory.put(HOLD + post.author().key(), Accepted.in(post));
    }

    /** Ends the writer's own hold, and no other. False if they had none. */
    boolean withdraw(Item item, Post post) {
        var withdrawal = Accepted.in(post);
        boolean held =
                standing(item).anyMatch(hold -> hold.writer().equals(post.author()) && withdrawal.isNotBefore(hold));
        if (held) {
            memory.put(WITHDRAWAL + post.author().key(), withdrawal);
        }
        return held;
    }

    /** Within one post, the command that is written last counts. */
    void undoWithdrawalIn(Post post) {
        var key = WITHDRAWAL + post.author().key();
        memory.get(key, Accepted.class).filter(Accepted.in(post)::equals).ifPresent(same -> memory.remove(key));
    }

    void rememberLift(Post post) {
        var lift = Accepted.in(post);
        memory.put(LIFT, lift);
        memory.list(HOLD, Accepted.class).forEach((key, hold) -> {
            if (lift.isNotBefore(hold)) {
                memory.remove(key);
            }
        });
    }

    /** Those who have asked for a hold since the last lift and not withdrawn it, and whoever has set the label by hand. */
    Set<Login> of(Item item) {
        var labeller = context.labellingByHand(item, Holds.LABEL).map(Item.Labelling::actor);
        return Stream.concat(standing(item).map(Accepted::writer), labeller.stream())
                .collect(Collectors.toSet());
    }

    /** Whether anyone else holds it. A label that was there before this person asked is another's, such as a plugin's. */
    boolean includeAnother(Item item, Login person) {
        if (of(item).stream().anyMatch(holder -> !holder.equals(person))) {
            return true;
        }
        var asked = holds(item).map(Accepted::time).min(Comparator.naturalOrder());
        var lifted = memory.get(LIFT, Accepted.class).map(Accepted::time).orElse(Instant.MIN);
        return item.has(Holds.LABEL)
                && (standing(item).findAny().isEmpty()
                        || item.lastLabelling(Holds.LABEL)
                                .filter(added -> added.time().isAfter(lifted)
                                        && added.time().isBefore(asked.orElseThrow()))
                                .isPresent());
    }

    private Stream<Accepted> standing(Item item) {
        var withdrawals = memory.list(WITHDRAWAL, Accepted.class);
        return holds(item).filter(hold -> {
            var withdrawal = withdrawals.get(WITHDRAWAL + hold.writer().key());
            return withdrawal == null || !withdrawal.isNotBefore(hold);
        });
    }

    private Stream<Accepted> holds(Item item) {
        var lift = memory.get(LIFT, Accepted.class);
        var written = Stream.concat(Stream.of(item.description()), item.posts().stream())
                .filter(post -> !context.isBot(post.author()))
                .filter(post -> context.commandsIn(post.body()).stream().anyMatch(Hold::asksForHold))
                .map(Accepted::in)
                .filter(hold -> lift.filter(last -> last.isNotBefore(hold)).isEmpty());
        return Stream.concat(memory.list(HOLD, Accepted.class).values().stream(), written);
    }
}
