package dev.bowsprit.sandbox;

import dev.bowsprit.api.github.ItemRef;
import java.util.List;
import dev.bowsprit.api.Notice;
import java.util.Optional;
import java.net.URI;

/** An issue, or what a {@link Pull} shares with one. Every answer is its state now. */
public sealed class Issue permits Pull {
    Issue() {}

    public int number() {
        throw new UnsupportedOperationException();
    }

    public Repo repo() {
        throw new UnsupportedOperationException();
    }

    public ItemRef ref() {
        throw new UnsupportedOperationException();
    }

    public URI url() {
        throw new UnsupportedOperationException();
    }

    public String author() {
        throw new UnsupportedOperationException();
    }

    public String title() {
        throw new UnsupportedOperationException();
    }

    /** The description, hidden markers included. */
    public String body() {
        throw new UnsupportedOperationException();
    }

    public boolean isOpen() {
        throw new UnsupportedOperationException();
    }

    /** In alphabetical order. */
    public List<String> labels() {
        throw new UnsupportedOperationException();
    }

    /** Each label ever added or removed, in order, as {@code +lgtm} or {@code -lgtm}. */
    public List<String> labelHistory() {
        throw new UnsupportedOperationException();
    }

    /** In alphabetical order. */
    public List<String> assignees() {
        throw new UnsupportedOperationException();
    }

    public Optional<String> milestone() {
        throw new UnsupportedOperationException();
    }

    /** Everyone's comments in the conversation, oldest first. */
    public List<Comment> comments() {
        throw new UnsupportedOperationException();
    }

    /** The {@linkplain Comment#text text} of all of Bowsprit's comments, notices included, oldest first. */
    public List<String> botComments() {
        throw new UnsupportedOperationException();
    }

    /** Those {@link #botComments} that begin by mentioning someone, as answers to commands do. */
    public List<String> replies() {
        throw new UnsupportedOperationException();
    }

    /** Bowsprit's comment whose raw body holds this text, such as a notice's name. Fails if there are two. */
    public Optional<Comment> botComment(String containing) {
        throw new UnsupportedOperationException();
    }

    /** The {@linkplain Comment#text text} of a notice. Fails if there are two. */
    public Optional<String> notice(Notice notice) {
        throw new UnsupportedOperationException();
    }
}
