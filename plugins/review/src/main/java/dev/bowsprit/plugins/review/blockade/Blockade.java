package dev.bowsprit.plugins.review.blockade;

import static dev.bowsprit.api.Trigger.whenCodeChanges;

import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.blocker.BlockStatus;
import dev.bowsprit.plugins.review.blocker.MergeBlocker;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps changes to certain paths from merging. */
public final class Blockade implements Plugin {
    private static final MergeBlocker BLOCKER = MergeBlocker.of(
            "do-not-merge/blocked-paths",
            Notice.named("blockade").replacing("Adding label: `do-not-merge/blocked-paths`"));

    @Override
    public PluginSpec spec() {
        var plugin = PluginSpec.named("blockade", "Blocks changes to protected paths.")
                .setting(BlockedPaths.SETTING)
                .differsFromProw((turn, label) -> label.ours()
                        && turn.item() instanceof PullRequest pr
                        && pr.files().isComplete()
                        && evaluate(turn).kind() == BlockStatus.Kind.UNCHECKED)
                .differsFromProw(Compared.Section.EVERYWHERE, (turn, label) -> label.ours() && blocksOnlyOldPaths(turn))
                .explains(BLOCKER.label(), "Changes a protected path. Take that change out.");
        return BLOCKER.addTo(plugin, whenCodeChanges(), BLOCKER.rule(Blockade::evaluate));
    }

    private static BlockStatus evaluate(Turn turn) {
        var pr = turn.pullRequest();
        var entries = turn.setting(BlockedPaths.SETTING).stream()
                .filter(entry -> entry.appliesTo(pr.baseBranch()))
                .toList();
        if (entries.isEmpty()) {
            return BlockStatus.CLEAR;
        }
        var paths = pr.files().paths();
        var objections = entries.stream()
                .map(entry -> objection(entry, paths))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
        return objections.isEmpty()
                ? invalidPattern(entries, paths)
                        .orElseGet(() -> BlockStatus.clearIfComplete(pr.files(), "for protected paths"))
                : BlockStatus.blocked("This pull request changes protected paths.\n\n" + objections
                        + "\n\nTake these changes out, and I will remove the label.");
    }

    private static boolean blocksOnlyOldPaths(Turn turn) {
        if (!(turn.item() instanceof PullRequest pr)) {
            return false;
        }
        Predicate<String> isBlocked = path -> turn.setting(BlockedPaths.SETTING).stream()
                .anyMatch(entry -> entry.appliesTo(pr.baseBranch()) && entry.blocks(path));
        return pr.files().paths().stream().anyMatch(isBlocked)
                && pr.files().list().stream().map(ChangedFiles.File::path).noneMatch(isBlocked);
    }

    private static Optional<BlockStatus> invalidPattern(List<BlockedPaths> entries, Set<String> paths) {
        return entries.stream()
                .flatMap(entry -> paths.stream().flatMap(entry::invalidPatternsFor))
                .findFirst()
                .map(invalid -> new BlockStatus(
                        BlockStatus.Kind.UNCHECKED,
                        "I cannot check for protected paths, as the pattern " + Markdown.code(invalid.source())
                                + " under `blockades` is invalid. Ask whoever runs me to mend it, or a maintainer to"
                                + " check the paths and remove the label."));
    }

    private static String objection(BlockedPaths entry, Set<String> paths) {
        var blocked = paths.stream().filter(entry::blocks).map(Markdown::code).toList();
        return Markdown.bullets(
                entry.explanation().orElse("These are closed to changes:").strip(), blocked);
    }
}
