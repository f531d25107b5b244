package dev.bowsprit.core.turn;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Site;
import java.util.List;
import java.util.Optional;

/** Writes the difference between a plan and GitHub: labels first, then other fields, then notices. */
final class PlanWriter {
    private final Site site;
    private final Attempt attempt;
    private final Snapshot snapshot;
    private final Plan plan;
    private List<Change.Labelled> changedLabels = List.of();

    PlanWriter(Site site, Attempt attempt, Snapshot snapshot, Plan plan) {
        this.site = site;
        this.attempt = attempt;
        this.snapshot = snapshot;
        this.plan = plan;
    }

    void write() {
        writeLabels();
        new FieldWrites(plan, snapshot.ifRead()).writes().forEach(this::send);
        plan.lastBy(Change.Noticed.class, Change.Noticed::notice).values().stream()
                .flatMap(wish -> new NoticeWrites(site, wish, snapshot.item().posts()).writes().stream())
                .forEach(this::send);
    }

    List<Change.Labelled> changedLabels() {
        return changedLabels;
    }

    /** After a refusal, each plugin's labels are tried apart, so that one that GitHub will not take sinks no others. */
    private void writeLabels() {
        var labels = new LabelWrites(plan, snapshot.ifRead());
        changedLabels = labels.changes();
        for (var write : labels.writes(attempt.work().faults() > 0)) {
            var failure = send(write);
            if (failure.filter(cause -> cause instanceof RetryLater || write.urgency() == GitHub.Urgency.BLOCKING)
                    .isPresent()) {
                // What else was decided counted on these labels, and may be unsafe without them.
                plan.all(Change.class).forEach(wish -> attempt.fail(wish.plugin(), failure.get()));
                return;
            }
        }
    }

    private Optional<RuntimeException> send(Write write) {
        try {
            if (write.plugins().stream().anyMatch(attempt::isAble)) {
                write.send(site.services(), attempt);
            }
            return Optional.empty();
        } catch (RuntimeException e) {
            write.plugins().forEach(plugin -> attempt.fail(plugin, e));
            return Optional.of(e);
        }
    }
}
