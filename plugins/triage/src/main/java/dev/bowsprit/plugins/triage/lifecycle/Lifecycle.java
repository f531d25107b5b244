package dev.bowsprit.plugins.triage.lifecycle;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Where.ISSUES;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.plugins.triage.shared.ResultReplies;
import java.util.List;

/** Closes and reopens items, and marks how alive they are. */
public final class Lifecycle implements Plugin {
    private static final Command CLOSE = syntax("/close")
            .by(WhoMayClose.OWNERS.or(WhoMayClose.ANYONE_ONCE_STALE))
            .help("Closes the issue as completed, or the pull request.")
            .runs(Lifecycle::complete);

    private static final Command ABANDON = syntax("/close not-planned")
            .on(ISSUES)
            .by(CLOSE.who())
            .help("Closes the issue as not planned.")
            .runs(call -> close(call, Effects.closedAsNotPlanned(), "Closed as not planned."));

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("lifecycle", "Closes and reopens items, and retires issues that have gone quiet.")
                .recommended()
                .command(CLOSE)
                .command(ABANDON)
                .command(syntax("/reopen")
                        .by(WhoMayClose.OWNERS)
                        .help("Reopens it.")
                        .runs(Lifecycle::reopen))
                .command(syntax("/lifecycle <value>")
                        .help("Sets `lifecycle/<value>` in place of the other states: " + LifecycleLabels.ALL.choices()
                                + ".")
                        .runs(call -> LifecycleLabels.ALL.withChosen(call, state -> enter(call, state))))
                .command(syntax("/remove-lifecycle <value>")
                        .help("Removes that state.")
                        .runs(LifecycleLabels.ALL::remove))
                .setting(StaleSettings.SETTING)
                .sweep("stale", StaleSettings.SETTING, StaleSettings::sweepPeriod, StaleTimer::sweep)
                .on(StaleTimer.DUE, StaleTimer::advance)
                .differsFromProw(Lifecycle::wasClosedOnAFreshMark)
                .on(IssueActivity.TRIGGER, IssueActivity::unmarkIfActive)
                .creates(LifecycleLabels.STALE, "d4a72c", "Has been inactive for a while.")
                .creates(LifecycleLabels.ROTTEN, "7d4e00", "Has been inactive for long, and will be closed.")
                .creates(LifecycleLabels.FROZEN, "b6e3ff", "Never goes stale.")
                .creates(LifecycleLabels.ALL.label("active"), "2da44e", "Somebody is working on this.")
                .explains(LifecycleLabels.STALE, "Inactive. Comment `/remove-lifecycle stale` if it still matters.")
                .explains(
                        LifecycleLabels.ROTTEN,
                        "Long inactive. Comment `/remove-lifecycle rotten` if it still matters.")
                .explains(
                        LifecycleLabels.FROZEN, "Never goes stale. Comment `/remove-lifecycle frozen` to change that.");
    }

    /** Prow lets anyone close an item as soon as it is marked. */
    private static boolean wasClosedOnAFreshMark(Turn turn, Compared found) {
        return found.kind() == Compared.Kind.STATE
                && found.ours()
                && LifecycleLabels.markOn(turn.item()).isPresent()
                && turn.item().posts().stream()
                        .filter(post -> turn.commandsIn(post.body()).stream()
                                .anyMatch(line -> line.name().equals("close")))
                        .reduce((earlier, later) -> later)
                        .filter(post -> !CLOSE.who().includes(turn, post.author()))
                        .isPresent();
    }

    private static List<Effect> complete(Invocation call) {
        boolean overruled = !(call.item() instanceof PullRequest)
                && call.commandsIn(call.post().body()).stream()
                        .anyMatch(line -> ABANDON.match(line).isPresent());
        return overruled ? List.of() : close(call, Effects.closed(), "Closed.");
    }

    private static List<Effect> close(Invocation call, Effect closing, String answer) {
        return call.item().isOpen()
                ? List.of(ResultReplies.always(closing, "close this", answer + " `/reopen` undoes that."))
                : alreadySo(call, closing, "reopen");
    }

    private static List<Effect> reopen(Invocation call) {
        return switch (call.item().state()) {
            case OPEN -> alreadySo(call, Effects.reopened(), "close");
            case CLOSED -> List.of(ResultReplies.always(Effects.reopened(), "reopen this", "Reopened."));
            case MERGED -> List.of(reply("A merged pull request cannot be reopened. Please open a new one."));
        };
    }

    /** The state is declared all the same, which beats an earlier post that arrives late. */
    private static List<Effect> alreadySo(Invocation call, Effect state, String opposite) {
        boolean isContradicted = call.commandsIn(call.post().body()).stream()
                .anyMatch(line -> line.name().equals(opposite));
        return isContradicted ? List.of() : List.of(state);
    }

    private static List<Effect> enter(Invocation call, Label state) {
        if (state.equals(LifecycleLabels.FROZEN) && call.item() instanceof PullRequest) {
            return List.of(reply("A pull request cannot be frozen. To keep the work in view, open an issue for it."));
        }
        return LifecycleLabels.ALL.only(call, state);
    }
}
