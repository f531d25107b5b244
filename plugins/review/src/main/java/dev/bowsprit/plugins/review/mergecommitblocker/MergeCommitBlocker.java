package dev.bowsprit.plugins.review.mergecommitblocker;

import static dev.bowsprit.api.Trigger.whenCodeChanges;

import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.gate.Bullets;
import dev.bowsprit.plugins.review.gate.Finding;
import dev.bowsprit.plugins.review.gate.Gate;

/** Keeps merge commits out of the base branch's history. */
public final class MergeCommitBlocker implements Plugin {
    private static final Gate GATE = Gate.of(
            "do-not-merge/contains-merge-commits",
            Notice.named("mergecommitblocker").replacing("Adding label `do-not-merge/contains-merge-commits`"));

    @Override
    public PluginSpec spec() {
        var plugin = PluginSpec.named("mergecommitblocker", "Blocks pull requests that contain merge commits.")
                .explains(GATE.label(), "Contains a merge commit. Rebase on the base branch.");
        return GATE.keptBy(plugin, whenCodeChanges(), GATE.showing(MergeCommitBlocker::judge));
    }

    private static Finding judge(Turn turn) {
        var commits = turn.pullRequest().commits();
        var merges = Bullets.of(commits.list().stream().filter(commit -> commit.parentCount() > 1));
        return merges.isEmpty()
                ? Finding.clearIfComplete(commits, "for merge commits")
                : Finding.blocked(Bullets.under("This repository takes no merge commits in pull requests.", merges)
                        + "\n\nRebase on " + Markdown.code(turn.pullRequest().baseBranch()) + " and force-push.");
    }
}
