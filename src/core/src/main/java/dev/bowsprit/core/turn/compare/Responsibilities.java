package dev.bowsprit.core.turn.compare;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.turn.decide.PluginRunner;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the plugins that are on and answer for something, by what they have declared. */
record Responsibilities(List<PluginRunner> runners, List<PluginSpec> installed) {
    /** A plugin that only confirms another's label, as for a hold, does not own it. */
    List<PluginRunner> of(Label label) {
        var owners = runners.stream()
                .filter(runner -> describes(runner.spec(), label)
                        || runner.spec().declared(Declaration.OwnedLabels.class).stream()
                                .anyMatch(owned -> owned.test().test(runner.turn(), label)))
                .toList();
        return owners.isEmpty() && installed.stream().noneMatch(plugin -> describes(plugin, label))
                ? confirming(label)
                : owners;
    }

    List<PluginRunner> confirming(Label label) {
        return runners.stream()
                .filter(runner -> !runner.confirmationsOf(Set.of(label)).isEmpty())
                .toList();
    }

    /** In the order of the names. */
    List<PluginRunner> ofCommands(String... names) {
        return Stream.of(names)
                .flatMap(name ->
                        runners.stream().filter(runner -> answersAny(runner, List.of(new CommandLine(name, "")))))
                .distinct()
                .toList();
    }

    static boolean answersAny(PluginRunner runner, List<CommandLine> lines) {
        return runner.spec().declared(Command.class).stream()
                .anyMatch(command ->
                        lines.stream().anyMatch(line -> command.match(line).isPresent()));
    }

    private static boolean describes(PluginSpec plugin, Label label) {
        return Declaration.labelsDescribedBy(plugin).anyMatch(label::equals);
    }
}
