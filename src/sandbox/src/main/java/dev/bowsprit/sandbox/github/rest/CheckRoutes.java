package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.json.RunJson;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Checks;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Role;
import java.util.List;

/** Commit statuses and check runs. */
final class CheckRoutes {
    static final List<Route> ALL = List.of(
            route(
                    "GET ~/commits/{sha}/status",
                    call -> call.page(call.project().checks().statuses(call.text("sha")), CheckRoutes::status)
                            .under("statuses")),
            route(
                    "GET ~/commits/{sha}/check-runs",
                    call -> call.page(call.project().checks().runs(call.text("sha")), RunJson::checkRun)
                            .under("check_runs")),
            route("POST ~/statuses/{sha}", CheckRoutes::setStatus),
            route("POST ~/check-runs", CheckRoutes::addRun));

    private CheckRoutes() {}

    private static Response setStatus(RestCall call) {
        var finding = new Checks.Finding(
                call.field("context"),
                call.field("state"),
                call.optional("description").orElse(""),
                call.optional("target_url"));
        var status = call.needing(Role.WRITE).project().checks().setStatus(call.actor(), call.text("sha"), finding);
        return Response.created(status(status));
    }

    private static Response addRun(RestCall call) {
        if (!(call.caller() instanceof Caller.Installation)) {
            throw new Denied(403, "You must authenticate via a GitHub App.");
        }
        var state =
                call.optional("conclusion").or(() -> call.optional("status")).orElse("queued");
        var finding = new Checks.Finding(
                call.field("name"), state, call.body().at("/output/title").asText(), call.optional("details_url"));
        return Response.created(
                RunJson.checkRun(call.project().checks().addRun(call.actor(), call.field("head_sha"), finding)));
    }

    private static JsonNode status(Checks.Report status) {
        return Json.object()
                .put("id", status.id())
                .put("context", status.finding().name())
                .put("state", status.finding().state());
    }
}
