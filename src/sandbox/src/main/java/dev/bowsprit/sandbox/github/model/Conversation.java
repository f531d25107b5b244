package dev.bowsprit.sandbox.github.model;

import java.util.ArrayList;
import java.util.List;

/** The comments of one item. */
public final class Conversation {
    private final Ticket ticket;
    private final List<Remark> comments = new ArrayList<>();

    Conversation(Ticket ticket) {
        this.ticket = ticket;
    }

    /** Oldest first. */
    public List<Remark> comments() {
        return comments.stream().filter(Note::exists).toList();
    }

    public Remark comment(User author, String text) {
        Denied.require(!text.isBlank(), "body cannot be blank");
        var comment = new Remark(ticket, author, text);
        comments.add(comment);
        comment.announce("created", author);
        return comment;
    }
}
