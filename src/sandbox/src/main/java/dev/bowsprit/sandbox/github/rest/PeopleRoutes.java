package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.json.AccountJson;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Project;
import dev.bowsprit.sandbox.github.model.Role;
import dev.bowsprit.sandbox.github.model.User;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Accounts, members, teams and collaborators. */
final class PeopleRoutes {
    static final List<Route> ALL = List.of(
            route("GET /user", PeopleRoutes::self),
            route("GET /users/{user}", call -> profile(call.user().orElseThrow(Denied::notFound))),
            route("GET /orgs/{org}/members/{user}", call -> check(call, call.organization()::hasMember)),
            route(
                    "GET /orgs/{org}/teams",
                    call -> call.page(call.organization().teams(), AccountJson::team)
                            .asArray()),
            route("GET /orgs/{org}/teams/{slug}/memberships/{user}", PeopleRoutes::teamMembership),
            route("GET ~/collaborators/{user}/permission", PeopleRoutes::permission),
            route(
                    "GET ~/collaborators/{user}",
                    call -> check(call, call.needing(Role.WRITE).project().access()::isCollaborator)));

    private PeopleRoutes() {}

    private static Response self(RestCall call) {
        if (call.caller() instanceof Caller.Installation) {
            throw call.forbidden();
        }
        return profile(call.actor());
    }

    private static Response profile(User user) {
        return Response.ok(AccountJson.user(user)
                .put("name", user.name().orElse(null))
                .put("email", user.publicEmail().orElse(null)));
    }

    private static Response check(RestCall call, Predicate<User> test) {
        return call.user().filter(test).map(user -> Response.empty(204)).orElseThrow(Denied::notFound);
    }

    private static Response teamMembership(RestCall call) {
        var team = call.organization().team(call.text("slug")).orElseThrow(Denied::notFound);
        return call.user()
                .filter(team.members()::contains)
                .map(user -> Response.ok(Json.object().put("state", "active").put("role", "member")))
                .orElseThrow(Denied::notFound);
    }

    private static Response permission(RestCall call) {
        var project = call.needing(Role.WRITE).project();
        var granted = project.access().of(call.user().orElseThrow(Denied::notFound));
        var role = granted == Role.NONE && !project.is(Project.Trait.PRIVATE) ? Role.READ : granted;
        var coarse = Map.of(Role.TRIAGE, Role.READ, Role.MAINTAIN, Role.WRITE).getOrDefault(role, role);
        return Response.ok(Json.object()
                .put("permission", coarse.name().toLowerCase(Locale.ROOT))
                .put("role_name", role.name().toLowerCase(Locale.ROOT)));
    }
}
