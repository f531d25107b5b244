package dev.bowsprit.core.work;

import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Pruning;
import dev.bowsprit.core.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.LoggerFactory;

/** Prunes the database, and after a failed write finds out when it can be written again. */
public final class Upkeep {
    private static final Duration PRUNE_EVERY = Duration.ofHours(1);

    private final Services services;
    private Instant nextPruning = Instant.MIN;

    private Upkeep(Services services) {
        this.services = services;
    }

    public static Chore chore(Services services) {
        return new Chore(new Lane("upkeep", "database"), Duration.ofSeconds(2), new Upkeep(services)::run);
    }

    private void run() {
        var now = services.now();
        if (!services.database().isWritable() || !now.isBefore(nextPruning)) {
            try {
                services.database().write(sql -> {
                    Pruning.prune(sql, now);
                    Marks.put(sql, "pruned", now.toString(), now);
                });
                nextPruning = now.plus(PRUNE_EVERY);
            } catch (StoreException e) {
                LoggerFactory.getLogger(Upkeep.class).debug("The database still cannot be written", e);
            }
        }
    }
}
