package dev.bowsprit.core.work;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Journal;
import dev.bowsprit.core.store.Json;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Order;
import dev.bowsprit.core.store.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The tasks that one plugin starts and the signals that it sends, until they are queued. */
public final class FollowUps {
    private static final int MAX_KEY = 500;

    private final Site site;
    private final PluginSpec plugin;
    private final Instant now;
    private final List<Order> orders = new ArrayList<>();

    public FollowUps(Site site, PluginSpec plugin) {
        this.site = site;
        this.plugin = plugin;
        this.now = site.services().now();
    }

    /** Takes the change if it starts a task or sends a signal. */
    public boolean offer(Change change) {
        if (change instanceof Change.Started started) {
            return orders.add(order(started));
        }
        return change instanceof Change.Sent sent && orders.add(order(sent));
    }

    /** For work that has no item of its own, and so can have no other effects. */
    public FollowUps addAll(List<Effect> effects, Journal journal) {
        for (var effect : effects) {
            var decision = Decision.of(plugin.name(), effect);
            if (!offer(decision.change())) {
                throw new IllegalArgumentException("only a turn can change an item: send a signal to it");
            }
            decision.explainIn(journal);
        }
        return this;
    }

    public void save(Sql sql) {
        var queue = site.services().queue();
        for (var order : orders) {
            if (order.cause() instanceof Cause.Run) {
                queue.addUnlessWaiting(sql, order, site.services().now());
            } else {
                queue.add(sql, order);
            }
        }
    }

    private Order order(Change.Started started) {
        if (plugin.declared(Task.class).stream().noneMatch(task -> task.name().equals(started.task()))) {
            throw new IllegalArgumentException("the task " + started.task() + " is not declared");
        }
        if (started.key().length() > MAX_KEY) {
            throw new IllegalArgumentException("a task's key is at most " + MAX_KEY + " characters");
        }
        var lane = Lane.ofTask(plugin.name(), started.key());
        var cause = new Cause.Run(started.task(), Json.write(started.input()));
        return new Order(lane, site.name(), 0, cause, Set.of(plugin.name()), now.plus(started.delay()));
    }

    private Order order(Change.Sent sent) {
        if (plugin.declared(Declaration.Receiver.class).stream()
                .noneMatch(receiver -> receiver.signal().name().equals(sent.signal()))) {
            throw new IllegalArgumentException("the signal " + sent.signal() + " has no handler");
        }
        var cause = new Cause.Message(sent.signal(), Json.write(sent.message()));
        return Order.on(sent.item(), cause, Set.of(plugin.name()), now);
    }
}
