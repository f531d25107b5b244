package dev.bowsprit.core.store;

import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.RepoName;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** An event as it waits in the inbox. The component names are part of the storage format. */
public record StoredEvent(
        Event.Kind kind,
        RepoName repo,
        Login actor,
        Instant time,
        Optional<StoredSubject> item,
        Optional<StoredPost> text,
        Optional<Label> label,
        Optional<String> previous,
        Optional<String> branch)
        implements Event {

    public static StoredEvent of(Event event) {
        return new StoredEvent(
                event.kind(),
                event.repo(),
                event.actor(),
                event.time(),
                event.subject().map(StoredSubject::of),
                event.post().map(StoredPost::of),
                event.label(),
                event.previous(),
                event.branch());
    }

    /** The event that Bowsprit raises for its own change of a label. */
    public static StoredEvent labelling(Event.Subject subject, Label label, boolean present, Login bot, Instant time) {
        return new StoredEvent(
                present ? Event.Kind.LABELED : Event.Kind.UNLABELED,
                subject.ref().repo(),
                bot,
                time,
                Optional.of(StoredSubject.of(subject)),
                Optional.empty(),
                Optional.of(label),
                Optional.empty(),
                Optional.empty());
    }

    @Override
    public Optional<Event.Subject> subject() {
        return item.map(Function.identity());
    }

    @Override
    public Optional<Post> post() {
        return text.map(Function.identity());
    }

    /** The post, if this is the event at which its commands run. */
    public Optional<Post> newPost() {
        return kind == Event.Kind.OPENED || kind == Event.Kind.POSTED ? post() : Optional.empty();
    }
}
