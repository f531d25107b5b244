package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.NoteJson;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Remark;
import dev.bowsprit.sandbox.github.model.Role;
import java.util.List;

/** Comments in the conversation. */
final class CommentRoutes {
    static final List<Route> ALL = List.of(
            route("GET ~/issues/{number}/comments", CommentRoutes::list),
            route("POST ~/issues/{number}/comments", CommentRoutes::create),
            route("PATCH ~/issues/comments/{id}", CommentRoutes::edit),
            route("DELETE ~/issues/comments/{id}", CommentRoutes::delete));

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

    private static Remark changeable(RestCall call) {
        var comment = call.project().tickets().all().stream()
                .flatMap(ticket -> ticket.conversation().comments().stream())
                .filter(candidate -> candidate.id() == call.id())
                .findFirst()
                .orElseThrow(Denied::notFound);
        if (comment.author() != call.actor()) {
            call.needing(Role.WRITE);
        }
        return comment;
    }
}
