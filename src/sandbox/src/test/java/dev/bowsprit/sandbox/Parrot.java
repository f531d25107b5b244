package dev.bowsprit.sandbox;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Effects.reply;

import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Label;
import java.util.List;

/** A stranger's plugin, with just enough behaviour to show what the kit does. */
final class Parrot implements Plugin {
    private static final Label PERCHED = Label.of("bird/perched");
    private static final Notice TITLE = Notice.named("parrot.title");

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("parrot", "Repeats things.")
                .command(syntax("/perch").help("Adds a label.").runs(call -> List.of(labelPresent(PERCHED))))
                .command(syntax("/fly").help("Removes it.").runs(call -> List.of(labelAbsent(PERCHED))))
                .command(syntax("/echo")
                        .help("Says the title.")
                        .runs(call -> List.of(reply(call.item().title()))))
                .command(syntax("/pin")
                        .help("Shows the title.")
                        .runs(call -> List.of(noticeShown(TITLE, call.item().title()))));
    }
}
