package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.core.context.Site;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The requests for commit statuses. Those that can block a merge go before those that can allow one. */
final class StatusWrites {
    private final List<Plan.Wish<Change.Reported>> changes;

    StatusWrites(Plan plan, Optional<Item> item, Site site) {
        this.changes = plan.statuses().stream()
                .filter(wish -> item.filter(read -> isMet(wish.change(), read, site.bot()))
                        .isEmpty())
                .sorted(Comparator.comparing(wish -> wish.change().status().state() == Status.State.SUCCESS))
                .toList();
    }

    /** The same words from someone else do not count, since some readers trust only Bowsprit's. */
    static boolean isMet(Change.Reported change, Item item, Login bot) {
        return item instanceof PullRequest pull
                && pull.head().equals(change.commit())
                && pull.checks().stream()
                        .anyMatch(check -> !check.isCheckRun()
                                && check.status().equals(change.status())
                                && check.creator().map(bot::equals).orElse(true));
    }

    List<Change.Reported> changes() {
        return changes.stream().map(Plan.Wish::change).toList();
    }

    List<Write> writes() {
        return changes.stream().map(StatusWrites::write).toList();
    }

    private static Write write(Plan.Wish<Change.Reported> wish) {
        var status = wish.change().status();
        return Write.of(
                List.of(wish),
                "set status " + status.context() + " to " + status.state() + ": " + status.description(),
                writer -> writer.setStatus(wish.change().commit(), status));
    }
}
