package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.git.Changeset;
import dev.bowsprit.git.Clone;
import dev.bowsprit.git.Pick;
import java.util.List;
import java.util.stream.Stream;

/** One change, tried on the tip of one branch. Its commits last as long as the clone is open. */
record Attempt(int source, String target, Changeset change, String onto, Pick pick) {
    /** Sums the result up, and for a conflict looks for the pull requests that would get it out of the way. */
    Trial trial(TaskContext context, Clone clone) {
        if (pick instanceof Pick.Conflicted conflict) {
            return Trial.conflict(conflict.paths(), prerequisites(context, clone, conflict));
        }
        return pick instanceof Pick.Picked ? Trial.CLEAN : Trial.EMPTY;
    }

    private List<Integer> prerequisites(TaskContext context, Clone clone, Pick.Conflicted conflict) {
        var commits = clone.prerequisites(change, onto, conflict);
        if (commits.isEmpty()) {
            return List.of();
        }
        var pulls = context.repository().mergedPullRequestsOf(commits);
        return commits.stream()
                .flatMap(commit -> Stream.ofNullable(pulls.get(commit)))
                .map(PullRequestSummary::number)
                .distinct()
                .filter(number -> number != source && !isKnownToHaveLanded(context, number))
                .toList();
    }

    /** Git cannot recognise a backport that was reworked by hand, but the ledger can. */
    private boolean isKnownToHaveLanded(TaskContext context, int number) {
        return Ledger.rowIn(context.memoryOf(number), target)
                .filter(row -> row.stage() == Stage.MERGED || row.stage() == Stage.PRESENT)
                .isPresent();
    }
}
