package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.AccountJson;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.json.RepositoryJson;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Tokens;
import dev.bowsprit.sandbox.github.model.User;
import java.util.List;
import java.util.Optional;

/** The App, its installations and their tokens. */
final class AppRoutes {
    static final List<Route> ALL = List.of(
            route("GET /app", AppRoutes::app),
            route(
                    "GET /orgs/{org}/installation",
                    call -> installation(call, Optional.of(call.organization().account()))),
            route("GET /users/{user}/installation", call -> installation(call, call.user())),
            route("POST /app/installations/{id}/access_tokens", AppRoutes::token),
            route("GET /installation/repositories", AppRoutes::repositories));

    private AppRoutes() {}

    private static Response app(RestCall call) {
        requireApp(call);
        return Response.ok(Json.object().put("id", Tokens.APP_ID).put("slug", Tokens.APP_SLUG));
    }

    private static Response installation(RestCall call, Optional<User> account) {
        requireApp(call);
        long id = account.flatMap(call.hub().tokens()::installationOn).orElseThrow(Denied::notFound);
        return Response.ok(Json.object()
                .put("id", id)
                .put("app_id", Tokens.APP_ID)
                .set("account", AccountJson.user(account.orElseThrow())));
    }

    private static Response token(RestCall call) {
        requireApp(call);
        var issued = call.hub().tokens().issue(call.id());
        return Response.created(Json.object()
                .put("token", issued.token())
                .put("expires_at", issued.expiry().toString()));
    }

    private static Response repositories(RestCall call) {
        if (!(call.caller() instanceof Caller.Installation installation)) {
            throw new Denied(403, "This endpoint needs an installation access token");
        }
        var owned = call.hub().projects().stream().filter(project -> project.owner() == installation.account());
        return call.page(owned.toList(), RepositoryJson::repository).under("repositories");
    }

    private static void requireApp(RestCall call) {
        if (!(call.caller() instanceof Caller.App)) {
            throw new Denied(401, "A JSON web token could not be decoded");
        }
    }
}
