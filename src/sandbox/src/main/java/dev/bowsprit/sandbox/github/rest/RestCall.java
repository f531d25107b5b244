package dev.bowsprit.sandbox.github.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.sandbox.github.http.Call;
import dev.bowsprit.sandbox.github.json.Json;
import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Hub;
import dev.bowsprit.sandbox.github.model.Org;
import dev.bowsprit.sandbox.github.model.Project;
import dev.bowsprit.sandbox.github.model.PullTicket;
import dev.bowsprit.sandbox.github.model.Role;
import dev.bowsprit.sandbox.github.model.Ticket;
import dev.bowsprit.sandbox.github.model.User;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;

/** A request that has found its route. What its path names and the caller cannot see is answered with 404. */
record RestCall(Hub hub, Caller caller, Call http, Matcher path) {
    String text(String placeholder) {
        return path.group(placeholder);
    }

    long id() {
        return Long.parseLong(text("id"));
    }

    JsonNode body() {
        return Json.parse(http.text());
    }

    /** A member of the body that must be there. */
    String field(String name) {
        var value = body().path(name);
        Denied.require(value.isTextual(), name + " is missing");
        return value.asText();
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(body().path(name).textValue());
    }

    List<String> strings(String name) {
        var list = body().isArray() ? body() : body().path(name);
        return list.valueStream().map(JsonNode::asText).toList();
    }

    User actor() {
        return caller.actor();
    }

    Project project() {
        if (caller instanceof Caller.App) {
            throw new Denied(401, "Bad credentials");
        }
        var project = hub.project(text("owner") + "/" + text("repo"))
                .filter(caller::sees)
                .orElseThrow(Denied::notFound);
        if (!http.method().equals("GET")) {
            requireWritable(project);
        }
        return project;
    }

    /** Refuses a caller with less than this role in the repository. */
    RestCall needing(Role role) {
        if (!caller.roleIn(project()).includes(role)) {
            throw forbidden();
        }
        return this;
    }

    Ticket ticket() {
        return project().tickets().numbered(Long.parseLong(text("number"))).orElseThrow(Denied::notFound);
    }

    PullTicket pull() {
        return project().tickets().pull(Long.parseLong(text("number"))).orElseThrow(Denied::notFound);
    }

    /** The account that {@code {user}} names. */
    Optional<User> user() {
        return hub.accounts().find(text("user"));
    }

    Org organization() {
        return hub.accounts().findOrganization(text("org")).orElseThrow(Denied::notFound);
    }

    /** Whether something in this state is wanted. Without a {@code state} parameter, only what is open is. */
    boolean wantsState(boolean isOpen) {
        var state = http.parameter("state").orElse("open");
        return state.equals("all") || state.equals("open") == isOpen;
    }

    <T> Page<T> page(List<T> all, Function<T, ? extends JsonNode> view) {
        return new Page<>(this, all, view);
    }

    Denied forbidden() {
        var who = caller instanceof Caller.Installation ? "integration" : "personal access token";
        return new Denied(403, "Resource not accessible by " + who);
    }

    private void requireWritable(Project project) {
        if (project.is(Project.Trait.ARCHIVED)) {
            throw new Denied(403, "Repository was archived so is read-only.");
        }
        if (caller instanceof Caller.Installation && caller.roleIn(project) == Role.NONE) {
            throw forbidden();
        }
    }
}
