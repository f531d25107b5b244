package dev.bowsprit.plugins.review.owners;

import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Trigger.whenCodeChanges;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import java.util.List;

/** Labels a pull request with the areas that it touches. */
public final class OwnersLabel implements Plugin {
    @Override
    public PluginSpec spec() {
        return PluginSpec.named("owners-label", "Adds the labels that OWNERS files give to the changed files.")
                .setting(DeniedLabels.SETTING)
                .on(whenCodeChanges(), OwnersLabel::label);
    }

    /** A reaction, so that a label which someone takes off stays off until the code changes. */
    private static List<Effect> label(Turn turn, Event change) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        return turn.owners().of(pr.files().paths()).values().stream()
                .flatMap(file -> file.labels().stream())
                .distinct()
                .filter(label ->
                        !pr.has(label) && !turn.setting(DeniedLabels.SETTING).include(label))
                .flatMap(label -> turn.repository().label(label).stream())
                .map(label -> labelPresent(label).because("an OWNERS file gives it to a changed file"))
                .toList();
    }
}
