package dev.bowsprit.plugins.cherrypick;

import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Answers people as they ask for backports and withdraw them, by command, edit or label. */
final class Requests {
    private final Turn turn;
    private final Ledger ledger;
    private final Eligibility eligibility;

    private Requests(Turn turn) {
        this.turn = turn;
        this.ledger = new Ledger(turn);
        this.eligibility = new Eligibility(turn);
    }

    static List<Effect> asked(Invocation call) {
        return commanded(call, Instruction.ask(call.arguments()));
    }

    static List<Effect> cancelled(Invocation call) {
        return commanded(call, Instruction.cancel(call.arguments()));
    }

    private static List<Effect> commanded(Invocation call, Instruction instruction) {
        var requests = new Requests(call);
        requests.follow(instruction, call.actor(), call.post(), call.post().time());
        return requests.ledger.effects();
    }

    /** A line that an edit adds is the editor's command. One that it removes is withdrawn, until the merge. */
    static List<Effect> edited(Turn turn, Event event) {
        var post = event.post().orElseThrow();
        if (turn.isBot(event.actor()) || (turn.isBot(post.author()) && post.kind() != Post.Kind.DESCRIPTION)) {
            return List.of();
        }
        var before = Instruction.in(turn, event.previous().orElse(""));
        var after = Instruction.in(turn, post.body());
        if (post.kind() == Post.Kind.DESCRIPTION) {
            Origin.dropChainIfRemoved(turn, before, after);
        }
        var requests = new Requests(turn);
        after.stream()
                .filter(instruction -> !before.contains(instruction))
                .forEach(instruction -> requests.follow(instruction, event.actor(), post, event.time()));
        return Stream.concat(requests.ledger.effects().stream(), Reconciliation.whileOpen(turn).stream())
                .toList();
    }

    static List<Effect> labelled(Turn turn, Event event) {
        var label = event.label().orElseThrow();
        var requests = new Requests(turn);
        Options.of(turn)
                .targetOf(label)
                .filter(target -> turn.item().has(label) && !requests.isWaitingFor(target))
                .map(target -> new Request(
                        List.of(target), Eligibility.behindLabel(turn, event.actor()), Request.BY_LABEL, event.time()))
                .ifPresent(requests::ask);
        return requests.ledger.effects();
    }

    static List<Effect> unlabelled(Turn turn, Event event) {
        var target = Options.of(turn).targetOf(event.label().orElseThrow());
        return target.filter(new Requests(turn)::isWaitingFor).isPresent() ? Reconciliation.whileOpen(turn) : List.of();
    }

    private boolean isWaitingFor(String target) {
        return ledger.row(target).filter(row -> row.stage() == Stage.WAITING).isPresent();
    }

    private void follow(Instruction instruction, Login actor, Post post, Instant time) {
        if (instruction.cancels()) {
            new Cancellation(turn, ledger, actor).of(instruction.branches());
        } else {
            ask(new Request(instruction.branches(), actor, Request.channelOf(post), time));
        }
    }

    private void ask(Request request) {
        if (wasTakenAtTheMerge(request)) {
            return;
        }
        eligibility.objectionTo(request).ifPresentOrElse(objection -> ledger.add(reply(objection)), () -> {
            ledger.accept(request);
            if (!request.later().isEmpty()) {
                ledger.add(reply(planOf(request)));
            }
        });
    }

    /** The merge reads all posts, so it can meet a command before that command's own webhook arrives. */
    private boolean wasTakenAtTheMerge(Request request) {
        return ledger.row(request.target())
                .filter(row -> !row.stage().awaitsSource() && row.stage() != Stage.CANCELLED)
                .filter(row -> row.request().equals(request))
                .isPresent();
    }

    private static String planOf(Request request) {
        return "This is a chain: first %s, then %s, each once the backport before it has merged. "
                        .formatted(code(request.target()), Wording.inOrder(request.later()))
                + "For backports side by side, put each branch on a line of its own.";
    }
}
