package dev.bowsprit.sandbox.github.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A repository's issues and pull requests, which share one series of numbers. */
public final class Tickets {
    /** Where the commits of a new pull request come from and go to. */
    public record Course(Project source, String headBranch, String baseBranch) {}

    private final Project project;
    private final List<Ticket> tickets = new ArrayList<>();

    Tickets(Project project) {
        this.project = project;
    }

    /** Oldest first, like the other lists. */
    public List<Ticket> all() {
        return List.copyOf(tickets);
    }

    public List<Ticket> issues() {
        return tickets.stream()
                .filter(ticket -> !(ticket instanceof PullTicket))
                .toList();
    }

    public List<PullTicket> pulls() {
        return tickets.stream()
                .filter(PullTicket.class::isInstance)
                .map(PullTicket.class::cast)
                .toList();
    }

    public Optional<Ticket> numbered(long number) {
        return number >= 1 && number <= tickets.size() ? Optional.of(tickets.get((int) number - 1)) : Optional.empty();
    }

    public Optional<PullTicket> pull(long number) {
        return numbered(number).filter(PullTicket.class::isInstance).map(PullTicket.class::cast);
    }

    public int nextNumber() {
        return tickets.size() + 1;
    }

    public Ticket openIssue(User author, String title, String body) {
        return opened(new Ticket(project, author, title, body));
    }

    public PullTicket openPull(User author, String title, String body, Course course, boolean draft) {
        var name = course.source().owner().login() + ":" + course.headBranch();
        var head = course.source().branches().requireTip(course.headBranch());
        var base = project.branches().requireTip(course.baseBranch());
        Denied.require(
                pulls().stream()
                        .noneMatch(pull -> pull.isOpen() && pull.course().equals(course)),
                "A pull request already exists for " + name + ".");
        Denied.require(
                !project.git().contains(base, head), "No commits between " + course.baseBranch() + " and " + name);
        return opened(new PullTicket(project, author, title, body, course, draft));
    }

    private <T extends Ticket> T opened(T ticket) {
        tickets.add(ticket);
        ticket.changed("opened", ticket.author(), Map.of());
        return ticket;
    }
}
