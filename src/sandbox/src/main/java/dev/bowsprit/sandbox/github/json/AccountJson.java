package dev.bowsprit.sandbox.github.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.sandbox.github.model.Org;
import dev.bowsprit.sandbox.github.model.User;

/** Accounts and teams. */
public final class AccountJson {
    private static final long GHOST_ID = 10_137;

    private AccountJson() {}

    /** A deleted account shows as {@code ghost}. */
    public static ObjectNode user(User user) {
        return Json.object()
                .put("login", user.exists() ? user.login() : "ghost")
                .put("id", user.exists() ? user.id() : GHOST_ID)
                .put("html_url", user.url())
                .put("type", user.type())
                .put("site_admin", false);
    }

    public static ObjectNode team(Org.Team team) {
        return Json.object().put("id", team.id()).put("name", team.name()).put("slug", team.slug());
    }
}
