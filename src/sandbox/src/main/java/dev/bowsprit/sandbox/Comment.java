package dev.bowsprit.sandbox;

import dev.bowsprit.sandbox.github.model.Hub;
import dev.bowsprit.sandbox.github.model.Note;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;

/** A comment, an inline comment or a review. Every answer is its state now. */
public final class Comment {
    private static final Pattern MARKER = Pattern.compile("<!-- bowsprit:.*?-->\n?");

    private final Stage stage;
    private final Note note;

    Comment(Stage stage, Note note) {
        this.stage = stage;
        this.note = note;
    }

    public long id() {
        return note.id();
    }

    public String author() {
        return note.author().login();
    }

    public URI url() {
        return URI.create(note.url());
    }

    /** Exactly what GitHub holds. */
    public String body() {
        return stage.look(note::body);
    }

    /** The body without Bowsprit's hidden markers and without blank space around it. */
    public String text() {
        return MARKER.matcher(body()).replaceAll("").strip();
    }

    public boolean isEdited() {
        return stage.look(() -> note.lastEdit().isPresent());
    }

    /** Whether Bowsprit wrote it, as a user or as an App. */
    public boolean isByBot() {
        return Hub.isBot(note.author().login());
    }

    /** Such as {@code heart} or {@code +1}, oldest first. */
    public List<String> reactions() {
        return stage.look(note.reactions()::contents);
    }

    @Override
    public String toString() {
        return author() + ": " + body();
    }

    Note note() {
        return note;
    }
}
