package dev.bowsprit.sandbox.github.rest;

import static dev.bowsprit.sandbox.github.rest.Route.route;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.sandbox.github.http.Response;
import dev.bowsprit.sandbox.github.http.Unmodelled;
import dev.bowsprit.sandbox.github.json.TicketJson;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Goal;
import dev.bowsprit.sandbox.github.model.Project;
import dev.bowsprit.sandbox.github.model.Role;
import dev.bowsprit.sandbox.github.model.Ticket;
import dev.bowsprit.sandbox.github.model.User;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Issues, which here include pull requests. */
final class IssueRoutes {
    static final List<Route> ALL = List.of(
            route("GET ~/issues", IssueRoutes::list),
            route("POST ~/issues", IssueRoutes::open),
            route("GET ~/issues/{number}", call -> Response.ok(TicketJson.issue(call.ticket()))),
            route("PATCH ~/issues/{number}", IssueRoutes::edit));

    private IssueRoutes() {}

    private static Response list(RestCall call) {
        var creator = call.http().parameter("creator");
        var wanted = call.project().tickets().all().stream()
                .filter(ticket -> call.wantsState(ticket.isOpen()))
                .filter(ticket ->
                        creator.map(ticket.author().login()::equalsIgnoreCase).orElse(true))
                .filter(ticket -> hasLabels(ticket, call))
                .sorted(order(call));
        return call.page(wanted.toList(), TicketJson::issue).asArray();
    }

    private static boolean hasLabels(Ticket ticket, RestCall call) {
        return call.http().parameter("labels").stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .allMatch(name -> ticket.triage().labels().stream()
                        .anyMatch(label -> label.name().equalsIgnoreCase(name)));
    }

    private static Comparator<Ticket> order(RestCall call) {
        boolean byUpdate = call.http().parameter("sort").equals(Optional.of("updated"));
        var order = Comparator.<Ticket, Instant>comparing(byUpdate ? Ticket::updatedAt : Ticket::createdAt)
                .thenComparingInt(Ticket::number);
        return call.http().parameter("direction").equals(Optional.of("asc")) ? order : order.reversed();
    }

    private static Response open(RestCall call) {
        var issue = call.project()
                .tickets()
                .openIssue(
                        call.actor(),
                        call.field("title"),
                        call.body().path("body").asText(""));
        return Response.created(TicketJson.issue(issue));
    }

    private static Response edit(RestCall call) {
        var ticket = call.ticket();
        if (ticket.author() != call.actor()) {
            call.needing(Role.TRIAGE);
        }
        call.body().properties().forEach(field -> set(ticket, call, field.getKey(), field.getValue()));
        return Response.ok(TicketJson.issue(ticket));
    }

    private static void set(Ticket ticket, RestCall call, String field, JsonNode value) {
        var actor = call.actor();
        switch (field) {
            case "title" -> ticket.retitle(actor, value.asText());
            case "body" -> ticket.describe(actor, value.asText(""));
            case "milestone" -> schedule(ticket, actor, value);
            case "state" ->
                setState(
                        ticket,
                        actor,
                        value.asText(),
                        call.optional("state_reason").orElse("completed"));
            case "state_reason" -> {}
            default -> throw new Unmodelled("an issue's " + field + " cannot be edited");
        }
    }

    private static void schedule(Ticket ticket, User actor, JsonNode number) {
        if (number.isNull()) {
            ticket.triage().unschedule(actor);
        } else {
            ticket.triage().schedule(actor, milestone(ticket.project(), number));
        }
    }

    private static Goal milestone(Project project, JsonNode number) {
        return project.milestones().numbered(number.asInt()).orElseThrow(() -> Denied.invalid("milestone is invalid"));
    }

    private static void setState(Ticket ticket, User actor, String state, String reason) {
        switch (state) {
            case "closed" -> ticket.close(actor, reason);
            case "open" -> ticket.reopen(actor);
            default -> throw Denied.invalid("state is invalid");
        }
    }
}
