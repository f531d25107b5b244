package dev.bowsprit.core.turn;

import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.owners.OwnersLoader;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.StoredEvent;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Services;
import dev.bowsprit.core.work.Site;
import java.util.List;

/** Runs the work that belongs to an issue or pull request. */
public final class Turns {
    private final Services services;
    private final OwnersLoader owners = new OwnersLoader();
    private final Outbox outbox;

    public Turns(Services services) {
        this.services = services;
        this.outbox = new Outbox(services);
    }

    public void handle(Attempt attempt, Cause.Events events) {
        turn(attempt, events.events()).handleEvents();
    }

    public void handle(Attempt attempt, Cause.Message message) {
        turn(attempt, List.of()).handle(message);
    }

    public void handle(Attempt attempt, Cause.Comment comment) {
        outbox.post(attempt, comment);
    }

    private ItemTurn turn(Attempt attempt, List<StoredEvent> events) {
        var site = new Site(services, attempt.order().repo(), GitHub.Urgency.INTERACTIVE);
        return new ItemTurn(site, attempt, events, owners, outbox);
    }
}
