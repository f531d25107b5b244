package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.AppJson;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.json.RepositoryJson;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.User;
import java.util.List;
import java.util.Optional;

/** The App, its installations and their tokens. */
final class AppRoutes {
    static final List<Route> ALL = List.of(
            route("GET /app", AppRoutes::app),
            route("GET /app/installations", AppRoutes::installations),
            route("GET /app/hook/config", AppRoutes::webhook),
            route("GET /app/hook/deliveries", AppRoutes::deliveries),
            route(
                    "GET /orgs/{org}/installation",
                    call -> installation(call, Optional.of(call.organization().account()))),
            route("GET /users/{user}/installation", call -> installation(call, call.user())),
            route("POST /app/installations/{id}/access_tokens", AppRoutes::token),
            route("GET /installation/repositories", AppRoutes::repositories));

    private AppRoutes() {}

    private static Response app(RestCall call) {
        requireApp(call);
        return Response.ok(AppJson.app(call.hub()));
    }

    private static Response installations(RestCall call) {
        requireApp(call);
        return call.page(call.hub().tokens().installers(), account -> AppJson.installation(call.hub(), account))
                .asArray();
    }

    private static Response webhook(RestCall call) {
        requireApp(call);
        var url = call.hub().app().manifest().webhookUrl();
        if (url.isEmpty()) {
            throw Denied.notFound();
        }
        return Response.ok(
                Json.object().put("url", url).put("content_type", "json").put("insecure_ssl", "0"));
    }

    private static Response deliveries(RestCall call) {
        requireApp(call);
        return Response.ok(Json.array(call.hub().app().attempts(), AppJson::attempt));
    }

    private static Response installation(RestCall call, Optional<User> account) {
        requireApp(call);
        return Response.ok(AppJson.installation(call.hub(), account.orElseThrow(Denied::notFound)));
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
