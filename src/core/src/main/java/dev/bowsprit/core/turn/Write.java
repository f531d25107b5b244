package dev.bowsprit.core.turn;

import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.api.spi.ItemWriter;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Services;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One request that changes an item.
 *
 * @param plugins those that want it, and fail if it does
 */
record Write(Set<String> plugins, String description, GitHub.Urgency urgency, Consumer<ItemWriter> request) {
    static Write of(Collection<? extends Plan.Wish<?>> wishes, String description, Consumer<ItemWriter> request) {
        var plugins = wishes.stream().map(Plan.Wish::plugin).collect(Collectors.toCollection(TreeSet::new));
        return new Write(plugins, description, GitHub.Urgency.INTERACTIVE, request);
    }

    Write blocking() {
        return new Write(plugins, description, GitHub.Urgency.BLOCKING, request);
    }

    /** Sends it, unless this is a dry run, and enters it in the journal. */
    void send(Services services, Attempt attempt) {
        if (!services.dryRun()) {
            request.accept(services.github().writer(attempt.order().item(), urgency));
        }
        attempt.journal().wrote(String.join(" ", plugins), description);
    }
}
