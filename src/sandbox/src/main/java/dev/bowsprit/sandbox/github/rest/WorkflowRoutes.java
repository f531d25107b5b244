package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.json.RunJson;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Role;
import dev.bowsprit.sandbox.github.model.User;
import dev.bowsprit.sandbox.github.model.WorkflowAttempts;
import java.util.List;
import java.util.function.BiConsumer;

/** GitHub Actions runs. */
final class WorkflowRoutes {
    static final List<Route> ALL = List.of(
            route("GET ~/actions/runs", WorkflowRoutes::list),
            route(
                    "POST ~/actions/runs/{id}/rerun-failed-jobs",
                    call -> change(call, WorkflowAttempts::rerunFailedJobs)),
            route("POST ~/actions/runs/{id}/approve", call -> change(call, WorkflowAttempts::approve)));

    private WorkflowRoutes() {}

    private static Response list(RestCall call) {
        var head = call.http().parameter("head_sha");
        var runs = call.project().workflows().runs().stream()
                .filter(run -> head.map(run.head()::equals).orElse(true));
        return call.page(runs.toList(), RunJson::run).under("workflow_runs");
    }

    private static Response change(RestCall call, BiConsumer<WorkflowAttempts, User> change) {
        var run = call.needing(Role.WRITE).project().workflows().runs().stream()
                .filter(candidate -> candidate.id() == call.id())
                .findFirst()
                .orElseThrow(Denied::notFound);
        change.accept(run, call.actor());
        return Response.created(Json.object());
    }
}
