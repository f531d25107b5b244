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
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets anyone pause a merge without withdrawing a review. */
public final class Hold implements Plugin {
    private static final Label HELD = Label.of("do-not-merge/hold");

    private static final Command HOLD = syntax("/hold [reason...]")
            .on(PULL_REQUESTS)
            .by(ANYONE)
            .help("Keeps this pull request from merging.")
            .runs(call -> List.of(labelPresent(HELD)));

    private static final Command LIFT = syntax("/hold cancel [reason...]")
            .aliases("/unhold", "/remove-hold")
            .on(PULL_REQUESTS)
            .by(ANYONE)
            .help("Lifts the hold.")
            .runs(Hold::lift);

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("hold", "Pauses merging.")
                .setting(HoldSettings.SETTING)
                .command(HOLD)
                .command(LIFT)
                .explains(HELD, "On hold. Comment `/unhold` to lift it.");
    }

    private static List<Effect> lift(Invocation call) {
        boolean restricted = call.setting(HoldSettings.SETTING).restrictCancel();
        if (restricted && !call.isTrusted(call.actor()) && isHeldByAnother(call)) {
            return List.of(reply("Only trusted users can lift somebody else's hold. Ask one to comment `/unhold`."));
        }
        return List.of(labelAbsent(HELD));
    }

    /** It asks the conversation first, which also shows a hold whose webhook is still on its way. */
    private static boolean isHeldByAnother(Invocation call) {
        var holders = holders(call);
        if (holders.stream().anyMatch(holder -> !holder.equals(call.actor()))) {
            return true;
        }
        var labeller = call.item().lastLabelling(HELD).map(Item.Labelling::actor);
        return call.item().has(HELD)
                && (holders.isEmpty() || labeller.filter(call::isBot).isEmpty());
    }

    /** Everyone who has ever asked for a hold here. */
    private static Set<Login> holders(Turn turn) {
        return Stream.concat(Stream.of(turn.item().description()), turn.item().posts().stream())
                .filter(post -> turn.commandsIn(post.body()).stream().anyMatch(Hold::asksForHold))
                .map(Post::author)
                .collect(Collectors.toSet());
    }

    private static boolean asksForHold(CommandLine line) {
        return HOLD.match(line).isPresent() && LIFT.match(line).isEmpty();
    }
}
