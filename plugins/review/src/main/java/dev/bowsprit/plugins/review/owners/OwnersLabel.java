package dev.bowsprit.plugins.review.owners;

import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Trigger.whenCodeChanges;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Labels a pull request with the areas that it touches. */
public final class OwnersLabel implements Plugin {
    @Override
    public PluginSpec spec() {
        return PluginSpec.named("owners-label", "Adds the labels that OWNERS files give to the changed files.")
                .setting(DeniedLabels.SETTING)
                .on(whenCodeChanges(), OwnersLabel::label)
                .ownsLabels((turn, label) -> turn.item() instanceof PullRequest pr
                        && labelsOf(turn, pr.files().paths()).anyMatch(label::equals))
                .differsFromProw((turn, found) -> found.theirs()
                        && turn.setting(DeniedLabels.SETTING)
                                .include(found.label().orElseThrow()))
                .differsFromProw(
                        Compared.Section.EVERYWHERE,
                        (turn, found) -> found.ours()
                                && isOnlyForOldPaths(turn, found.label().orElseThrow()));
    }

    private static boolean isOnlyForOldPaths(Turn turn, Label label) {
        var files = turn.pullRequest().files();
        return labelsOf(turn, files.paths()).anyMatch(label::equals)
                && labelsOf(
                                turn,
                                files.list().stream()
                                        .map(ChangedFiles.File::path)
                                        .toList())
                        .noneMatch(label::equals);
    }

    private static Stream<Label> labelsOf(Turn turn, Collection<String> paths) {
        return turn.owners().of(paths).values().stream()
                .flatMap(file -> file.labels().stream())
                .distinct();
    }

    /** A reaction, so that a label which someone takes off stays off until the code changes. */
    private static List<Effect> label(Turn turn, Event change) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        return labelsOf(turn, pr.files().paths())
                .filter(label ->
                        !pr.has(label) && !turn.setting(DeniedLabels.SETTING).include(label))
                .flatMap(label -> turn.repository().label(label).stream())
                .map(label -> labelPresent(label).because("an OWNERS file gives it to a changed file"))
                .toList();
    }
}
