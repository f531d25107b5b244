package dev.bowsprit.sandbox.github.graphql;

import dev.bowsprit.sandbox.github.model.Caller;
import dev.bowsprit.sandbox.github.model.Denied;
import dev.bowsprit.sandbox.github.model.Hub;
import dev.bowsprit.sandbox.github.model.Project;
import dev.bowsprit.sandbox.github.model.Role;
import dev.bowsprit.sandbox.github.model.Ticket;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The writes that REST does not offer. */
record Mutations(Hub hub, Caller caller) {
    static String globalId(Ticket issue) {
        return "I_" + issue.id();
    }

    static String globalId(Project project) {
        return "R_" + project.id();
    }

    Node addTo(Node root) {
        return root.computing(
                        "pinIssue",
                        arguments -> change(
                                arguments, issue -> issue.project().tickets().pin(issue)))
                .computing(
                        "unpinIssue",
                        arguments -> change(
                                arguments, issue -> issue.project().tickets().unpin(issue)))
                .computing(
                        "transferIssue",
                        arguments -> change(
                                arguments,
                                issue -> issue.project()
                                        .tickets()
                                        .transfer(
                                                caller.actor(),
                                                issue,
                                                find(
                                                        writable(),
                                                        Mutations::globalId,
                                                        arguments.member("input", "repositoryId")))));
    }

    private Node change(Arguments arguments, Consumer<Ticket> change) {
        var issues = writable().flatMap(project -> project.tickets().issues().stream());
        change.accept(find(issues, Mutations::globalId, arguments.member("input", "issueId")));
        return new Node("Payload").with("clientMutationId", Optional.empty());
    }

    private Stream<Project> writable() {
        return hub.projects().stream().filter(project -> caller.roleIn(project).includes(Role.WRITE));
    }

    private static <T> T find(Stream<T> candidates, Function<T, String> idOf, String id) {
        return candidates
                .filter(candidate -> idOf.apply(candidate).equals(id))
                .findFirst()
                .orElseThrow(() -> new Denied(403, "You do not have permission to change " + id));
    }
}
