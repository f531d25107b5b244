package dev.bowsprit.core.turn;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.core.context.Site;
import dev.bowsprit.core.intake.Missed;
import dev.bowsprit.core.intake.News;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.StoredEvent;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the engine itself demands of a merge, whichever plugin asks for it. */
final class MergeGate {
    private static final Duration SOON = Duration.ofSeconds(1);

    private final Site site;
    private final Snapshot snapshot;
    private final Set<String> confirmedFor = new HashSet<>();

    MergeGate(Site site, Snapshot snapshot) {
        this.site = site;
        this.snapshot = snapshot;
    }

    void confirm(String asker, Set<Label> labels, List<Participant> participants) {
        Missed.takeInPosts(site.services(), snapshot.item(), site::isBot);
        demandQuiet(asker);
        for (var participant : participants) {
            if (participant.confirms(labels) && !site.attempt().isAble(participant.name())) {
                throw new RetryLater(participant.name() + " cannot confirm its labels yet");
            }
        }
        confirmedFor.add(asker);
    }

    /** The last look, after the turn's other writes and just before the request. */
    void admit(String asker) {
        if (!confirmedFor.contains(asker)) {
            throw new IllegalStateException("a merge must be prepared with Turn.confirm");
        }
        if (!site.attempt().failures().isEmpty()) {
            throw new RetryLater("another plugin failed in the turn that was to merge");
        }
        demandQuiet(asker);
    }

    /** Any command or review could block, as long as a plugin other than the asker has yet to see it. */
    private void demandQuiet(String asker) {
        var attempt = site.attempt();
        var queued = site.services()
                .database()
                .read(sql ->
                        site.services().queue().eventsIn(sql, attempt.order().lane()));
        boolean waiting = queued.stream()
                .filter(work -> work.order().plugins().stream()
                        .anyMatch(plugin -> !plugin.equals(asker)
                                && !(work.id() == attempt.work().id() && attempt.isAble(plugin))))
                .flatMap(work ->
                        work.order().cause() instanceof Cause.Events events ? events.events().stream() : Stream.empty())
                .anyMatch(MergeGate::couldBlock);
        if (waiting) {
            throw new RetryLater("a command or review is waiting to be handled", SOON);
        }
    }

    private static boolean couldBlock(StoredEvent event) {
        return !News.of(event).commandNames().isEmpty()
                || event.post().flatMap(Post::verdict).isPresent();
    }
}
