package dev.bowsprit.plugins.review.approve;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.report.Approvals;
import java.util.Comparator;
import java.util.Optional;

/** Keeps the last decision on each pull request for the dashboard. No decision ever rests on it. */
record Standings(Environment environment) implements Approvals {
    private static final String KEY = "standing";
    private static final int MAX_AREAS = 200;
    private static final int MAX_PEOPLE = 12;

    static void keep(Turn turn, Decision decision, String reason) {
        var shares = decision.areas().stream()
                .sorted(Comparator.comparing(area -> !decision.isPending(area)))
                .limit(MAX_AREAS)
                .map(area -> share(area, decision))
                .toList();
        var standing = new Standing(turn.item().title(), decision.isApproved(), reason, shares);
        if (!turn.memory().get(KEY, Standing.class).equals(Optional.of(standing))) {
            turn.memory().put(KEY, standing);
        }
    }

    @Override
    public Optional<Standing> of(ItemRef pr) {
        return environment.memoryOf(pr).get(KEY, Standing.class);
    }

    private static Share share(Area area, Decision decision) {
        var approving = decision.approvals().stream().map(Approval::login).filter(area.approvers()::contains);
        return new Share(
                area.ownersFile(),
                area.paths().size(),
                area.leafApprovers().stream().sorted().limit(MAX_PEOPLE).toList(),
                approving.limit(MAX_PEOPLE).toList());
    }
}
