package dev.bowsprit.core.work;

import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.core.Inbox;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Order;
import dev.bowsprit.core.store.Sighting;
import dev.bowsprit.core.store.Sql;
import dev.bowsprit.core.store.StoredEvent;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** Turns deliveries into work. A delivery, or a post, that has been seen before is acknowledged and dropped. */
public final class StoringInbox implements Inbox {
    private final Services services;

    public StoringInbox(Services services) {
        this.services = services;
    }

    @Override
    public CompletionStage<Void> store(String guid, String name, byte[] body, PayloadReader.Payload payload) {
        var events = payload.events().stream().map(StoredEvent::of).toList();
        var plugins = events.isEmpty()
                ? Set.<String>of()
                : services.configuration().get().pluginsFor(events.get(0).repo());
        if (plugins.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        var order = orderFor(events, plugins);
        return services.database().writeLater(sql -> admit(sql, "delivery " + guid, order, events));
    }

    @Override
    public boolean isReady() {
        return services.database().isWritable();
    }

    private Order orderFor(List<StoredEvent> events, Set<String> plugins) {
        var repo = events.get(0).repo();
        var cause = new Cause.Events(events);
        return events.get(0)
                .subject()
                .map(subject -> Order.on(subject.ref(), cause, plugins, services.now()))
                .orElseGet(() -> new Order(Lane.of(repo), repo, 0, cause, plugins, services.now()));
    }

    private void admit(Sql sql, String delivery, Order order, List<StoredEvent> events) {
        var posts = events.stream()
                .flatMap(event -> event.newPost().stream())
                .map(post -> Marks.arrivalOf(order.item(), post));
        var marks = Stream.concat(Stream.of(delivery), posts).toList();
        if (marks.stream().anyMatch(mark -> Marks.get(sql, mark).isPresent())) {
            return;
        }
        long id = services.queue().add(sql, order);
        marks.forEach(mark -> Marks.put(sql, mark, Long.toString(id), order.since()));
        events.forEach(event -> Sighting.in(event, id).ifPresent(sighting -> sighting.save(sql, order.item())));
    }
}
