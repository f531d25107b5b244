package dev.bowsprit.plugins.triage.milestone;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelPresent;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.plugins.triage.shared.LabelFamily;
import java.util.List;

/** Tracks an item's way into its milestone. Being approved for it is apart from how far the work is. */
public final class MilestoneStatus implements Plugin {
    private static final LabelFamily STATUSES =
            new LabelFamily("status", List.of("approved-for-milestone", "in-progress", "in-review"));
    private static final Label APPROVED = STATUSES.label("approved-for-milestone");

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("milestonestatus", "Lets the milestone maintainers track progress with labels.")
                .setting(Maintainers.SETTING)
                .setting(Maintainers.OWN)
                .ownsLabels((turn, label) -> STATUSES.includes(label))
                .differsFromProw((turn, found) ->
                        found.theirs() && wasTakenOff(turn, found.label().orElseThrow()))
                .command(syntax("/status <value>")
                        .by(Maintainers.WHO)
                        .help("Sets `status/<value>`: " + STATUSES.choices() + ". The last two replace each other.")
                        .runs(call -> STATUSES.withChosen(call, status -> set(call, status))))
                .command(syntax("/remove-status <value>")
                        .by(Maintainers.WHO)
                        .help("Removes that status.")
                        .runs(STATUSES::remove));
    }

    /** Prow removes no status. */
    private static boolean wasTakenOff(Turn turn, Label status) {
        boolean isReplaced = !status.equals(APPROVED)
                && turn.item().labels().stream().anyMatch(other -> STATUSES.includes(other) && !other.equals(APPROVED));
        return isReplaced
                || turn.item().posts().stream()
                        .flatMap(post -> turn.commandsIn(post.body()).stream())
                        .anyMatch(line -> line.name().equals("remove-status")
                                && STATUSES.label(line.arguments()).equals(status));
    }

    private static List<Effect> set(Invocation call, Label status) {
        if (status.equals(APPROVED)) {
            return List.of(labelPresent(status));
        }
        var askedTogether = call.commandsIn(call.post().body()).stream()
                .filter(line -> line.name().equals("status"))
                .map(line -> STATUSES.label(line.arguments()))
                .toList();
        return STATUSES.replacing(call, status, other -> !other.equals(APPROVED) && !askedTogether.contains(other));
    }
}
