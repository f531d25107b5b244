package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Holds the bug against the rules once more just before a merge, since Bugzilla tells nobody when a bug changes. */
final class LastCheck {
    private LastCheck() {}

    /** Throws while the tracker cannot say, so that the merge waits. A person's own label needs no tracker. */
    static List<Effect> confirm(Turn turn) {
        if (Labels.isOverridden(turn)) {
            return List.of();
        }
        var pr = turn.pullRequest();
        var claim = Claim.of(turn, pr);
        var report = Objects.requireNonNull(
                new Inspector(turn).inspect(List.of(claim)).get(claim));
        var effects = new ArrayList<>(Labels.changes(pr, report, false));
        if (!effects.isEmpty() && report.verdict() != Report.Verdict.VALID) {
            effects.add(Signals.recheck(pr.ref(), "its bug was found wanting just before a merge"));
        }
        return effects;
    }
}
