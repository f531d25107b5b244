package dev.bowsprit.plugins.cherrypick.branches;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** A branch, and the commits of the default branch that are not among its ancestors, with their times. */
record MaintainedBranch(String name, String tip, Map<String, Instant> lacking) {
    static Map<String, MaintainedBranch> fetchAll(TaskContext context, Clone git) {
        var settings = CherryPickSettings.of(context);
        var main = context.repository().defaultBranch();
        var tips = new TreeMap<>(git.fetchBranches(
                name -> name.equals(main) || (settings.maintains(name) && !BackportFormat.isBackportBranch(name))));
        var mainTip = tips.remove(main);
        if (mainTip == null) {
            return Map.of();
        }
        var branches = new TreeMap<String, MaintainedBranch>();
        tips.forEach((name, tip) ->
                branches.put(name, new MaintainedBranch(name, tip, git.search().commitsAhead(mainTip, tip))));
        return branches;
    }

    boolean partedBefore(MergedChange change) {
        return lacking.containsKey(change.merge().mergeCommit());
    }
}
