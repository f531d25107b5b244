package dev.bowsprit.plugins.review.hold;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Where.PULL_REQUESTS;
import static dev.bowsprit.api.Who.ANYONE;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.support.prow.Holds;
import java.util.List;
import java.util.Optional;

/** Lets anyone pause a merge without withdrawing a review. */
public final class Hold implements Plugin {
    private static final Label HELD = Holds.LABEL;

    private static final Command HOLD = syntax("/hold [reason...]")
            .on(PULL_REQUESTS)
            .by(ANYONE)
            .help("Keeps this pull request from merging.")
            .runs(Hold::hold);

    private static final Command LIFT = syntax("/hold cancel [reason...]")
            .aliases("/unhold", "/remove-hold")
            .on(PULL_REQUESTS)
            .by(Who.judgedByPlugin("whoever holds it, the author and trusted users"))
            .help("Lifts your own hold. The author and trusted users can lift anyone's.")
            .runs(Hold::lift);

    /**
     * The keys under {@code bowsprit.hold}.
     *
     * @param restrictCancel true leaves somebody else's hold for trusted users to lift, and false for anyone
     */
    record Settings(Optional<Boolean> restrictCancel) {
        static final Setting<Settings> SETTING = Setting.own("hold", Settings.class);

        /** Who may lift somebody else's hold. */
        Who lifters() {
            return restrictCancel
                    .map(restricted -> restricted ? Who.TRUSTED : Who.ANYONE)
                    .orElse(Who.AUTHOR.or(Who.TRUSTED));
        }
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("hold", "Pauses merging.")
                .recommended()
                .firstSettings(
                        Settings.SETTING,
                        project -> project.settings(
                                "hold", "restrict_cancel: true # an outsider cannot lift somebody else's /hold"))
                .setting(Settings.SETTING)
                .command(HOLD)
                .command(LIFT)
                .provides(Holds.class, Hold::holds)
                .blocks(HELD)
                .differsFromProw((turn, label) -> label.ours() && wasLiftedByAPasserBy(turn))
                .explains(HELD, "On hold. Comment `/unhold` to lift it.");
    }

    private static List<Effect> hold(Invocation call) {
        var holders = new Holders(call, call.memory());
        holders.undoWithdrawalIn(call.post());
        return List.of(labelPresent(HELD).ifDone(() -> {
            holders.rememberHold(call.post());
            return List.of();
        }));
    }

    private static List<Effect> lift(Invocation call) {
        var holders = new Holders(call, call.memory());
        var lifters = call.setting(Settings.SETTING).lifters();
        if (!lifters.includes(call, call.actor()) && holders.includeAnother(call.item(), call.actor())) {
            var own = holders.withdraw(call.item(), call.post()) ? "Your hold is lifted, but another stands. " : "";
            return List.of(reply(own + "Only " + lifters.description()
                    + " can lift somebody else's hold. Ask one to comment `/unhold`."));
        }
        return List.of(labelAbsent(HELD).ifDone(() -> {
            holders.rememberLift(call.post());
            return List.of();
        }));
    }

    private static boolean wasLiftedByAPasserBy(Turn turn) {
        return turn.item().posts().stream()
                .filter(post -> turn.commandsIn(post.body()).stream()
                        .anyMatch(line ->
                                HOLD.match(line).or(() -> LIFT.match(line)).isPresent()))
                .reduce((earlier, later) -> later)
                .filter(post -> turn.commandsIn(post.body()).stream().noneMatch(Hold::asksForHold))
                .filter(post -> !turn.setting(Settings.SETTING).lifters().includes(turn, post.author()))
                .isPresent();
    }

    private static Holds holds(TaskContext context) {
        return pr -> !new Holders(context, context.memoryOf(pr.number())).of(pr).isEmpty();
    }

    static boolean asksForHold(CommandLine line) {
        return HOLD.match(line).isPresent() && LIFT.match(line).isEmpty();
    }
}
