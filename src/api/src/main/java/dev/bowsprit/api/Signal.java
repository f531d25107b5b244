package dev.bowsprit.api;

/**
 * A durable message from a plugin to itself, handled in an item's lane. This is how a task reports, and how one item
 * reaches another: the handler sees the item as it is by then, so a slow task cannot overwrite newer facts.
 *
 * @param name unique within the plugin; stored with waiting signals, so keep it
 * @param type the message, stored as described under {@link Memory}
 */
public record Signal<T>(String name, Class<T> type) {}
