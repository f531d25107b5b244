package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.NoteJson;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.LineRemark;
import dev.bowsprit.sandbox.github.model.Note;
import dev.bowsprit.sandbox.github.model.Reactions;
import dev.bowsprit.sandbox.github.model.Remark;
import dev.bowsprit.sandbox.github.model.Role;
import java.util.List;
import java.util.stream.Stream;

/** Comments in the conversation, and reactions. */
final class CommentRoutes {
    static final List<Route> ALL = List.of(
            route("GET ~/issues/{number}/comments", CommentRoutes::list),
            route("POST ~/issues/{number}/comments", CommentRoutes::create),
            route("PATCH ~/issues/comments/{id}", CommentRoutes::edit),
            route("DELETE ~/issues/comments/{id}", CommentRoutes::delete),
            route(
                    "POST ~/issues/{number}/reactions",
                    call -> react(call, call.ticket().reactions())),
            route(
                    "POST ~/issues/comments/{id}/reactions",
                    call -> react(call, comment(call).reactions())),
            route(
                    "POST ~/pulls/comments/{id}/reactions",
                    call -> react(call, inlineComment(call).reactions())));

    private CommentRoutes() {}

    private static Response list(RestCall call) {
        return call.page(call.ticket().conversation().comments(), NoteJson::note)
                .asArray();
    }

    private static Response create(RestCall call) {
        return Response.created(NoteJson.note(call.ticket().conversation().comment(call.actor(), call.field("body"))));
    }

    private static Response edit(RestCall call) {
        var comment = changeable(call);
        comment.edit(call.actor(), call.field("body"));
        return Response.ok(NoteJson.note(comment));
    }

    private static Response delete(RestCall call) {
        changeable(call).delete(call.actor());
        return Response.empty(204);
    }

    private static Response react(RestCall call, Reactions reactions) {
        reactions.add(call.actor(), call.field("content"));
        return Response.created(call.body());
    }

    private static Remark changeable(RestCall call) {
        var comment = comment(call);
        if (comment.author() != call.actor()) {
            call.needing(Role.WRITE);
        }
        return comment;
    }

    private static Remark comment(RestCall call) {
        return named(
                call,
                call.project().tickets().all().stream().flatMap(ticket -> ticket.conversation().comments().stream()));
    }

    private static LineRemark inlineComment(RestCall call) {
        return named(
                call,
                call.project().tickets().pulls().stream()
                        .flatMap(pull -> pull.reviews().submitted().stream())
                        .flatMap(review -> review.comments().stream()));
    }

    private static <N extends Note> N named(RestCall call, Stream<N> notes) {
        return notes.filter(note -> note.id() == call.id()).findFirst().orElseThrow(Denied::notFound);
    }
}
