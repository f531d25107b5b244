package dev.bowsprit.plugins.jobs.trigger;

import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeShown;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Optional;

/** Whether a pull request's code may be run, and the two labels that show it. */
final class Trust {
    static final Label OK_TO_TEST = Label.of("ok-to-test");
    static final Label NEEDS_OK_TO_TEST = Label.of("needs-ok-to-test");

    static final Who TESTERS = Who.of(
            "trusted users, and for anyone if the author is trusted or a trusted user has said `/ok-to-test`",
            (turn, login) -> turn.isTrusted(login) || turn.isTrusted(turn.item().author()) || isVouchedFor(turn));

    private static final Notice GREETING = Notice.named("trigger-greeting");
    private static final String VOUCHED_HEAD = "vouched-head";

    private Trust() {}

    static boolean expiresOnPush(Turn turn) {
        return turn.setting(TriggerSettings.Own.SETTING).trustExpiresOnPush();
    }

    static List<Effect> grant(Invocation call) {
        if (expiresOnPush(call)) {
            call.memory().put(VOUCHED_HEAD, call.pullRequest().head());
        }
        return List.of(labelPresent(OK_TO_TEST).because("trusted by " + call.actor()), labelAbsent(NEEDS_OK_TO_TEST));
    }

    static List<Effect> withdraw(String reason) {
        return List.of(labelAbsent(OK_TO_TEST).because(reason), labelPresent(NEEDS_OK_TO_TEST));
    }

    /** Reads nothing unless a setting asks for it: a repository with workflows alone has GitHub to hold them back. */
    static List<Effect> keepLabelsTrue(Turn turn) {
        boolean greets = turn.setting(TriggerSettings.Own.SETTING).greetUntrusted();
        if (!(greets || expiresOnPush(turn))
                || turn.isTrusted(turn.item().author())
                || !turn.item().isOpen()) {
            return List.of();
        }
        if (turn.setting(TriggerSettings.SETTING).ignoreOkToTest()) {
            return greets ? List.of(greeting(turn, "Its tests wait for a maintainer.")) : List.of();
        }
        if (isVouchedFor(turn)) {
            return List.of(labelAbsent(NEEDS_OK_TO_TEST));
        }
        if (turn.item().has(OK_TO_TEST)) {
            return withdraw("nobody has vouched for " + turn.pullRequest().head());
        }
        var advice = "Its tests wait until a trusted user has read it and commented `/ok-to-test`.";
        return greets ? List.of(labelPresent(NEEDS_OK_TO_TEST), greeting(turn, advice)) : List.of();
    }

    static List<Effect> followManualLabel(Turn turn, Event labelling) {
        return turn.isBot(labelling.actor()) ? List.of() : keepLabelsTrue(turn);
    }

    private static boolean isVouchedFor(Turn turn) {
        return !turn.setting(TriggerSettings.SETTING).ignoreOkToTest()
                && turn.item().has(OK_TO_TEST)
                && (!expiresOnPush(turn) || wasGivenOnThisHead(turn));
    }

    private static boolean wasGivenOnThisHead(Turn turn) {
        var pr = turn.pullRequest();
        return turn.memory().get(VOUCHED_HEAD, String.class).equals(Optional.of(pr.head()))
                || pr.lastLabelling(OK_TO_TEST)
                        .filter(labelling -> !turn.isBot(labelling.actor()))
                        .filter(labelling -> turn.coverageAt(labelling.time()) == Turn.Coverage.CURRENT_CODE)
                        .isPresent();
    }

    private static Effect greeting(Turn turn, String advice) {
        var joinUrl = turn.setting(TriggerSettings.SETTING).joinOrgUrl();
        var invitation =
                joinUrl.isBlank() ? "" : " To skip the wait next time, [join the organization](" + joinUrl + ").";
        return noticeShown(
                GREETING,
                "Thanks for the pull request, " + turn.item().author().mention() + ". " + advice + invitation);
    }
}
