package dev.bowsprit.core.store;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import java.time.Instant;
import java.util.Set;

/**
 * Something to be done.
 *
 * @param number the issue or pull request; 0 if it concerns the whole repository
 * @param plugins those that have yet to do their part
 * @param since when it first falls due
 */
public record Order(Lane lane, RepoName repo, int number, Cause cause, Set<String> plugins, Instant since) {
    public static Order on(ItemRef item, Cause cause, Set<String> plugins, Instant since) {
        return new Order(Lane.of(item), item.repo(), item.number(), cause, plugins, since);
    }

    public ItemRef item() {
        return repo.item(number);
    }

    public Order leftTo(Set<String> remaining) {
        return new Order(lane, repo, number, cause, remaining, since);
    }
}
