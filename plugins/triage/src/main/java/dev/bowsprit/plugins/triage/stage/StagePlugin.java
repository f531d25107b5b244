package dev.bowsprit.plugins.triage.stage;

import static dev.bowsprit.api.Command.syntax;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.plugins.triage.shared.LabelFamily;
import java.util.List;

/** Marks how mature a feature is. */
public final class StagePlugin implements Plugin {
    private static final LabelFamily STAGES = new LabelFamily("stage", List.of("alpha", "beta", "stable"));

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("stage", "Marks how mature a feature is.")
                .ownsLabels((turn, label) -> STAGES.includes(label))
                .command(syntax("/stage <value>")
                        .help("Sets `stage/<value>` in place of the other stages: " + STAGES.choices() + ".")
                        .runs(call -> STAGES.withChosen(call, stage -> STAGES.only(call, stage))))
                .command(syntax("/remove-stage <value>")
                        .help("Removes that stage.")
                        .runs(STAGES::remove));
    }
}
