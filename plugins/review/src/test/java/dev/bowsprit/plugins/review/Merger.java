package dev.bowsprit.plugins.review;

import static dev.bowsprit.api.Command.syntax;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Set;

/** Asks for a label to be confirmed, as the merge pool does before it merges. */
public final class Merger implements Plugin {
    @Override
    public PluginSpec spec() {
        return PluginSpec.named("merger", "Prepares merges.")
                .command(syntax("/confirm <label...>").help("Confirms a label.").runs(call -> {
                    call.confirm(Set.of(Label.of(call.arguments().text("label"))));
                    return List.of();
                }));
    }
}
