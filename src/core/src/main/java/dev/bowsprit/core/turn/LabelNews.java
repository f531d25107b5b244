package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.core.store.StoredEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tells the plugins of a turn about the labels that its plan changes, before those are written. */
final class LabelNews {
    private final Participant.Table table;
    private final List<Participant> participants;
    private final Map<Label, Boolean> told = new HashMap<>();

    LabelNews(Participant.Table table, List<Participant> participants) {
        this.table = table;
        this.participants = participants;
    }

    /** The changes since the last call that some plugin cares about. */
    List<News> next() {
        var news = new ArrayList<News>();
        for (var wish : table.plan().labels().values()) {
            var change = wish.change();
            var before = Optional.ofNullable(told.put(change.label(), change.present()));
            if (!before.equals(Optional.of(change.present()))) {
                newsOf(change, before).ifPresent(news::add);
            }
        }
        return news;
    }

    boolean hasTold(Change.Labelled change) {
        return Objects.equals(told.get(change.label()), change.present());
    }

    private Optional<News> newsOf(Change.Labelled change, Optional<Boolean> before) {
        var site = table.view().site();
        var snapshot = table.snapshot();
        var news = News.of(StoredEvent.labelling(
                snapshot.subject(),
                change.label(),
                change.present(),
                site.bot(),
                site.services().now()));
        var listeners = participants.stream()
                .filter(participant -> news.concerns(participant.plugin()))
                .toList();
        listeners.forEach(listener -> table.attempt().run(listener.name(), snapshot::item));
        return snapshot.ifRead()
                .filter(item -> !listeners.isEmpty() && before.orElse(item.has(change.label())) != change.present())
                .map(item -> news);
    }
}
