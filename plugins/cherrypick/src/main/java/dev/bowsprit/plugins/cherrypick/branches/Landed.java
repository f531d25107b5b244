package dev.bowsprit.plugins.cherrypick.branches;

import dev.bowsprit.api.Context;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.history.Fingerprint;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.MergedPull;
import dev.bowsprit.git.pick.UnprovedRange;
import dev.bowsprit.plugins.cherrypick.pick.PullChange;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a merged pull request landed. Where that cannot be proved, it is known by its merge commit alone. */
record Landed(Optional<Changeset> change, Fingerprint fingerprint) {
    static Landed of(Context context, Clone git, int number, MergedPull merge) {
        try {
            var change = PullChange.landed(context, git, number, merge);
            return new Landed(Optional.of(change), git.search().fingerprint(change, merge.aliases()));
        } catch (UnprovedRange e) {
            return new Landed(
                    Optional.empty(), new Fingerprint(List.of(merge.mergeCommit()), Optional.empty(), Map.of()));
        }
    }
}
