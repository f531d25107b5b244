package dev.bowsprit.plugins.cherrypick.request;

import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportSource;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import dev.bowsprit.plugins.cherrypick.status.BackportTable;
import dev.bowsprit.support.prow.BackportRequests;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers people as they ask for backports and withdraw them, by command, edit or label. */
public final class RequestHandlers {
    private final Turn turn;
    private final BackportTable table;
    private final RequestValidator validator;

    private RequestHandlers(Turn turn) {
        this.turn = turn;
        this.table = new BackportTable(turn);
        this.validator = new RequestValidator(turn);
    }

    public static List<Effect> asked(Invocation call) {
        return commanded(call, CherryPickCommand.ask(call.arguments()));
    }

    public static List<Effect> cancelled(Invocation call) {
        return commanded(call, CherryPickCommand.cancel(call.arguments()));
    }

    public static List<Effect> resolved(Invocation call) {
        return commanded(call, CherryPickCommand.resolve(call.arguments()));
    }

    public static List<Effect> reverted(Invocation call) {
        var pr = call.pullRequest();
        if (!pr.isMerged()) {
            return List.of(reply("This pull request has not merged, so there is nothing to revert."));
        }
        var table = new BackportTable(call);
        var request = new BackportRequest(
                List.of(pr.baseBranch()),
                call.actor(),
                BackportRequest.channelOf(call.post()),
                call.post().time());
        table.accept(request.reverting().because(call.arguments().text("reason")));
        return table.effects();
    }

    public static List<Effect> skipped(Invocation call) {
        var requests = new RequestHandlers(call);
        var post = call.post();
        var skip = new BackportRequest(
                List.of(call.arguments().text("branch")), call.actor(), BackportRequest.channelOf(post), post.time());
        requests.skip(skip.because(call.arguments().text("reason")));
        return requests.table.effects();
    }

    private static List<Effect> commanded(Invocation call, CherryPickCommand command) {
        var requests = new RequestHandlers(call);
        requests.follow(command, call.actor(), call.post(), call.post().time());
        return requests.table.effects();
    }

    /** A line that an edit adds is the editor's command. One that it removes is withdrawn, until the merge. */
    public static List<Effect> edited(Turn turn, Event event) {
        var post = event.post().orElseThrow();
        if (turn.isBot(event.actor()) || (turn.isBot(post.author()) && post.kind() != Post.Kind.DESCRIPTION)) {
            return List.of();
        }
        var before = CherryPickCommand.in(turn, event.previous().orElse(""));
        var after = CherryPickCommand.in(turn, post.body());
        if (post.kind() == Post.Kind.DESCRIPTION) {
            BackportSource.dropChainIfRemoved(turn, before, after);
        }
        var requests = new RequestHandlers(turn);
        after.stream()
                .filter(command -> !before.contains(command))
                .forEach(command -> requests.follow(command, event.actor(), post, event.time()));
        return Stream.concat(requests.table.effects().stream(), RequestSync.whileOpen(turn).stream())
                .toList();
    }

    public static List<Effect> wanted(Turn turn, BackportRequests.Wanted wanted) {
        var requests = new RequestHandlers(turn);
        wanted.branches()
                .forEach(branch -> requests.ask(new BackportRequest(
                        List.of(branch), wanted.requester(), BackportRequest.BY_PLUGIN, wanted.time())));
        return requests.table.effects();
    }

    public static List<Effect> labelled(Turn turn, Event event) {
        var label = event.label().orElseThrow();
        var requests = new RequestHandlers(turn);
        CherryPickSettings.of(turn)
                .targetOf(label)
                .filter(target -> turn.item().has(label) && !requests.isWaitingFor(target))
                .map(target -> new BackportRequest(
                        List.of(target),
                        RequestValidator.requesterOfLabel(turn, event.actor()),
                        BackportRequest.BY_LABEL,
                        event.time()))
                .ifPresent(requests::ask);
        return requests.table.effects();
    }

    public static List<Effect> unlabelled(Turn turn, Event event) {
        var target = CherryPickSettings.of(turn).targetOf(event.label().orElseThrow());
        return target.filter(new RequestHandlers(turn)::isWaitingFor).isPresent()
                ? RequestSync.whileOpen(turn)
                : List.of();
    }

    private boolean isWaitingFor(String target) {
        return table.row(target)
                .filter(row -> row.stage() == BackportStage.WAITING)
                .isPresent();
    }

    private void follow(CherryPickCommand command, Login actor, Post post, Instant time) {
        switch (command.kind()) {
            case ASK -> ask(command.by(actor, post, time));
            case CANCEL -> new Cancellation(turn, table, actor).of(command.branches());
            case SKIP -> skip(command.by(actor, post, time));
            case RESOLVE ->
                validator
                        .objectionTo(actor)
                        .ifPresentOrElse(
                                objection -> table.add(reply(objection)),
                                () -> new Acceptance(turn, table).of(command.by(actor, post, time)));
        }
    }

    private void skip(BackportRequest skip) {
        validator
                .objectionTo(skip)
                .ifPresentOrElse(
                        objection -> table.add(reply(objection)),
                        () -> new Cancellation(turn, table, skip.requester()).skip(skip));
    }

    private void ask(BackportRequest request) {
        if (wasTakenAtTheMerge(request)) {
            return;
        }
        validator
                .objectionTo(request)
                .or(() -> newerSkip(request))
                .ifPresentOrElse(objection -> table.add(reply(objection)), () -> {
                    table.accept(request, validator.tipOf(request.target()));
                    if (!request.later().isEmpty()) {
                        table.add(reply(planOf(request)));
                    }
                });
    }

    private Optional<String> newerSkip(BackportRequest request) {
        return table.row(request.target())
                .filter(row -> row.stage() == BackportStage.SKIPPED
                        && row.request().time().isAfter(request.time()))
                .map(row -> "%s has since said that this is not wanted on %s. If it is, ask again."
                        .formatted(row.request().requester().mention(), code(row.target())));
    }

    /** The merge reads all posts, so it can meet a command before that command's own webhook arrives. */
    private boolean wasTakenAtTheMerge(BackportRequest request) {
        return table.row(request.target())
                .filter(row -> !row.stage().awaitsSource() && !row.stage().isWithdrawn())
                .filter(row -> row.request().equals(request))
                .isPresent();
    }

    private static String planOf(BackportRequest request) {
        return "This is a chain: first %s, then %s, each once the backport before it has merged. "
                        .formatted(code(request.target()), Phrases.inOrder(request.later()))
                + "For backports side by side, put each branch on a line of its own.";
    }
}
