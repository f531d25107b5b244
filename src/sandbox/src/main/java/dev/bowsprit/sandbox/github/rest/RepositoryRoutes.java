package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.RepositoryJson;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Project;
import java.util.List;

/** Repositories, their forks, labels and milestones. */
final class RepositoryRoutes {
    static final List<Route> ALL = List.of(
            route("GET ~", call -> Response.ok(RepositoryJson.fullRepository(call.project()))),
            route("POST ~/forks", RepositoryRoutes::fork),
            route(
                    "GET ~/labels",
                    call -> call.page(call.project().tags().all(), RepositoryJson::label)
                            .asArray()),
            route("GET ~/milestones", RepositoryRoutes::milestones));

    private RepositoryRoutes() {}

    private static Response fork(RestCall call) {
        if (call.caller() instanceof Caller.Installation) {
            throw call.forbidden();
        }
        if (call.project().is(Project.Trait.UNFORKABLE)) {
            throw new Denied(403, "The repository exists, but forking is disabled.");
        }
        return Response.text(
                202,
                RepositoryJson.fullRepository(call.project().forkFor(call.actor()))
                        .toString());
    }

    private static Response milestones(RestCall call) {
        var wanted = call.project().milestones().all().stream().filter(goal -> call.wantsState(goal.isOpen()));
        return call.page(wanted.toList(), RepositoryJson::milestone).asArray();
    }
}
