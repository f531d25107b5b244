package dev.bowsprit.api;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.spi.Change;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** The effects that a plugin can return. Those that change an item apply to the item of the turn. */
public final class Effects {
    private Effects() {}

    /** Among commands that disagree about a label, the one written last wins, in whatever order they arrive. */
    public static Effect labelPresent(Label label) {
        return new Change.Labelled(label, true);
    }

    public static Effect labelAbsent(Label label) {
        return new Change.Labelled(label, false);
    }

    /** GitHub ignores people who cannot be assigned. */
    public static Effect assigned(Login login) {
        return new Change.Assigned(login);
    }

    /** Asks for a review, unless one is already awaited. Someone whom GitHub refuses is skipped. */
    public static Effect reviewRequested(Login login) {
        return new Change.ReviewRequested(login);
    }

    public static Effect titled(String title) {
        return new Change.Titled(title);
    }

    public static Effect inMilestone(Milestone milestone) {
        return new Change.InMilestone(milestone);
    }

    /** Closes the item as completed. */
    public static Effect closed() {
        return new Change.Closed();
    }

    /**
     * Answers whoever wrote the command or caused the event. All answers to one post share one comment, which
     * mentions them. Where nobody asked, as in a rule, it is a plain {@link #comment}.
     */
    public static Effect reply(String markdown) {
        return new Change.Reply(markdown);
    }

    /** Posts a comment of its own, once, however often the turn is tried. */
    public static Effect comment(String markdown) {
        return new Change.Comment(markdown);
    }

    /** The item has exactly one such comment, with this text. An unchanged one is left alone. */
    public static Effect noticeShown(Notice notice, String markdown) {
        return new Change.Noticed(notice, Optional.of(notice.body(markdown)));
    }

    public static Effect noticeAbsent(Notice notice) {
        return new Change.Noticed(notice, Optional.empty());
    }

    /**
     * Starts a task for the current repository. A plugin's tasks with one key run one at a time and in order, across
     * all repositories. A task that equals the last one waiting under its key is not queued again.
     */
    public static <I> Effect start(Task<I> task, String key, I input) {
        return startAfter(Duration.ZERO, task, key, input);
    }

    /** Like {@link #start}, but later. Meanwhile it holds up nothing. */
    public static <I> Effect startAfter(Duration delay, Task<I> task, String key, I input) {
        return new Change.Started(task.name(), key, Objects.requireNonNull(input), delay);
    }

    /** Sends a message to this plugin's handler, in the lane of an issue or pull request. */
    public static <T> Effect send(Signal<T> signal, ItemRef item, T message) {
        return new Change.Sent(signal.name(), item, Objects.requireNonNull(message));
    }
}
