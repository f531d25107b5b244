package dev.bowsprit.sandbox.github.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.sandbox.github.model.AppSettings;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Hub;
import dev.bowsprit.sandbox.github.model.Tokens;
import dev.bowsprit.sandbox.github.model.User;

/** The App, its installations and its deliveries. */
public final class AppJson {
    private AppJson() {}

    public static ObjectNode app(Hub hub) {
        return grant(hub)
                .put("id", Tokens.APP_ID)
                .put("slug", Tokens.APP_SLUG)
                .put(
                        "html_url",
                        hub.address().resolve("/apps/" + Tokens.APP_SLUG).toString())
                .set("owner", AccountJson.user(hub.app().manifest().owner()));
    }

    public static ObjectNode installation(Hub hub, User account) {
        long id = hub.tokens().installationOn(account).orElseThrow(Denied::notFound);
        return grant(hub)
                .put("id", id)
                .put("app_id", Tokens.APP_ID)
                .put(
                        "html_url",
                        hub.address().resolve("/settings/installations/" + id).toString())
                .putNull("suspended_at")
                .set("account", AccountJson.user(account));
    }

    public static ObjectNode attempt(AppSettings.Attempt attempt) {
        var failure =
                attempt.status() == 0 ? "failed to connect to host" : "Invalid HTTP Response: " + attempt.status();
        return Json.object()
                .put("guid", attempt.guid())
                .put("delivered_at", attempt.time().toString())
                .put("status_code", attempt.status())
                .put("status", attempt.status() / 100 == 2 ? "OK" : failure);
    }

    private static ObjectNode grant(Hub hub) {
        var json = Json.object();
        json.set("permissions", Json.of(hub.app().manifest().permissions()));
        json.set("events", Json.of(hub.app().manifest().events()));
        return json;
    }
}
