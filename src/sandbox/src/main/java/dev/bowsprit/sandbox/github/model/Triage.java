package dev.bowsprit.sandbox.github.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The labels, assignees and milestone of one item. A change that changes nothing announces nothing. */
public final class Triage {
    private static final int MOST_LABELS = 100;
    private static final int MOST_ASSIGNEES = 10;

    private final Ticket ticket;
    private final Set<Tag> labels = new LinkedHashSet<>();
    private final Set<User> assignees = new LinkedHashSet<>();
    private Optional<Goal> milestone = Optional.empty();

    Triage(Ticket ticket) {
        this.ticket = ticket;
    }

    public List<Tag> labels() {
        return List.copyOf(labels);
    }

    public List<User> assignees() {
        return assignees.stream().filter(User::exists).toList();
    }

    public Optional<Goal> milestone() {
        return milestone;
    }

    /** Defines those that the repository lacks. Each label has a webhook of its own. */
    public void addLabels(User actor, List<String> names) {
        var added = names.stream()
                .map(ticket.project().tags()::named)
                .distinct()
                .filter(label -> !labels.contains(label))
                .toList();
        Denied.require(labels.size() + added.size() <= MOST_LABELS, "Issues cannot have more than 100 labels");
        labels.addAll(added);
        added.forEach(label -> labelled(actor, label, true));
    }

    public void removeLabel(User actor, String name) {
        var label = labels.stream()
                .filter(present -> present.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Denied(404, "Label does not exist"));
        labels.remove(label);
        labelled(actor, label, false);
    }

    /** Collaborators can be assigned, and so can whoever has taken part. */
    public boolean isAssignable(User user) {
        return ticket.project().access().isCollaborator(user)
                || ticket.author() == user
                || ticket.conversation().comments().stream().anyMatch(comment -> comment.author() == user);
    }

    public void assign(User actor, User assignee) {
        if (assignees.size() < MOST_ASSIGNEES && assignees.add(assignee)) {
            ticket.changed("assigned", actor, Map.of("assignee", assignee));
        }
    }

    public void unassign(User actor, User assignee) {
        if (assignees.remove(assignee)) {
            ticket.changed("unassigned", actor, Map.of("assignee", assignee));
        }
    }

    public void schedule(User actor, Goal goal) {
        if (!milestone.equals(Optional.of(goal))) {
            milestone = Optional.of(goal);
            ticket.changed("milestoned", actor, Map.of("milestone", goal));
        }
    }

    public void unschedule(User actor) {
        var before = milestone;
        milestone = Optional.empty();
        before.ifPresent(goal -> ticket.changed("demilestoned", actor, Map.of("milestone", goal)));
    }

    private void labelled(User actor, Tag label, boolean added) {
        ticket.record(new Entry.Labelling(actor, ticket.now(), label, added));
        ticket.changed(added ? "labeled" : "unlabeled", actor, Map.of("label", label));
    }
}
