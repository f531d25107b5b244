package dev.bowsprit.sandbox.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla.Flavor;
import dev.bowsprit.sandbox.tracker.TrackerServer.Answer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Checks who is calling, routes the call, and wraps its result or its failure. */
record BugzillaApi(Flavor flavor, Site site, BugStore bugs, String apiKey) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ROUTE = Pattern.compile("(\\w+ /rest/bug)(?:/([^/]+))?(/comment)?");

    Answer answer(Call call) {
        var body = call.json();
        boolean rpc = call.line().equals("POST /jsonrpc.cgi");
        var envelope = JSON.createObjectNode();
        try {
            var parameters = rpc ? body.at("/params/0") : body;
            var caller = new VisibleBugs(bugs, isSignedIn(call, parameters));
            if (!rpc) {
                return new Answer(200, Map.of(), rest(call, caller).toString());
            }
            var result = call.asRestRead()
                    .map(read -> rest(read, caller))
                    .orElseGet(() -> rpc(body.path("method").asText(), parameters, caller));
            envelope.putNull("error").set("result", result);
        } catch (ErrorAnswer e) {
            var error = JSON.createObjectNode().put("code", e.code).put("message", e.getMessage());
            if (!rpc) {
                return new Answer(e.status, Map.of(), error.put("error", true).toString());
            }
            envelope.set("error", error);
        }
        return new Answer(
                200, Map.of(), envelope.put("id", body.path("id").asText()).toString());
    }

    private boolean isSignedIn(Call call, JsonNode parameters) {
        var parameter = call.query()
                .getOrDefault(
                        "api_key",
                        parameters
                                .path("Bugzilla_api_key")
                                .asText(parameters.path("api_key").asText()));
        if (site.takesBearerOnly && !parameter.isEmpty()) {
            throw new ErrorAnswer(400, 32_000, "Use the 'Authorization' header, and no api_key.");
        }
        var bearer = call.headers().getOrDefault("authorization", "").replaceFirst("^Bearer ", "");
        var header = site.takesBearerOnly ? bearer : call.headers().getOrDefault("x-bugzilla-api-key", bearer);
        var key = flavor == Flavor.STOCK ? parameter : header;
        if (key.isEmpty()
                && (call.isWrite() || (site.requiresLogin && !call.line().equals("GET /rest/version")))) {
            throw new ErrorAnswer(401, 410, "Log in first.");
        }
        if (!key.isEmpty() && !key.equals(apiKey)) {
            throw new ErrorAnswer(400, 306, "The key " + key + " is not valid.");
        }
        return !key.isEmpty();
    }

    private JsonNode rest(Call call, VisibleBugs caller) {
        return new SiteRoutes(site, caller).answer(call).orElseGet(() -> aboutBugs(call, call.json(), caller));
    }

    private JsonNode aboutBugs(Call call, JsonNode body, VisibleBugs caller) {
        var route = ROUTE.matcher(call.line());
        if (!route.matches()) {
            throw noSuchRoute(call);
        }
        var id = Objects.toString(route.group(2), "");
        var reads = new BugAnswers(flavor, call.listed("include_fields"), site.cutsAddresses && !caller.signedIn());
        var writes = new BugWrites(flavor, site, caller);
        return switch (route.group(1) + (id.isEmpty() ? "" : "/id") + Objects.toString(route.group(3), "")) {
            case "GET /rest/bug" -> reads.bugs(caller.search(call.listed("id")));
            case "GET /rest/bug/id" -> reads.bugs(List.of(caller.get(id)));
            case "GET /rest/bug/id/comment" -> reads.comments(caller.get(id));
            case "POST /rest/bug" -> writes.create(body);
            case "PUT /rest/bug/id" -> writes.update(caller.get(id), body);
            default -> throw noSuchRoute(call);
        };
    }

    private static ErrorAnswer noSuchRoute(Call call) {
        return new ErrorAnswer(404, 32_614, "Nothing answers " + call.line() + ".");
    }

    private JsonNode rpc(String method, JsonNode parameters, VisibleBugs caller) {
        var bug = caller.get(parameters.at("/bug_ids/0").asText());
        if (flavor == Flavor.RED_HAT && method.equals("ExternalBugs.add_external_bug")) {
            if (!bug.links.add(addressIn(parameters.at("/external_bugs/0")))) {
                throw new ErrorAnswer(200, 100_500, "Duplicate entry for the key ext_bz_bug_map_bug_id_idx.");
            }
        } else if (flavor == Flavor.RED_HAT && method.equals("ExternalBugs.remove_external_bug")) {
            if (!bug.links.remove(addressIn(parameters))) {
                throw new ErrorAnswer(200, 1006, "The bug has no such link.");
            }
        } else {
            throw new ErrorAnswer(200, -32_601, "There is no method " + method + ".");
        }
        return JSON.createObjectNode();
    }

    /** Any tracker that is named by its id is taken to be GitHub. */
    private static String addressIn(JsonNode link) {
        return link.path("ext_type_url").asText("https://github.com/")
                + link.path("ext_bz_bug_id").asText();
    }
}
