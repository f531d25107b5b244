package dev.bowsprit.plugins.jobs.trigger;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.noticeAbsent;
import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;
import static dev.bowsprit.api.Who.TRUSTED;
import static dev.bowsprit.plugins.jobs.trigger.Trust.NEEDS_OK_TO_TEST;
import static dev.bowsprit.plugins.jobs.trigger.Trust.OK_TO_TEST;
import static dev.bowsprit.plugins.jobs.trigger.Trust.TESTERS;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import java.util.ArrayList;
import java.util.List;

/** Lets trusted people run a pull request's tests, without write access to the repository. */
public final class TriggerPlugin implements Plugin {
    private static final Notice HELP = Notice.named("trigger-help").reposted();

    private static final Command DISTRUST = syntax("/ok-to-test cancel")
            .on(OPEN_PULL_REQUESTS)
            .by(TRUSTED)
            .help("Stops trusting this pull request. Tests that have started go on.")
            .runs(call -> Trust.withdraw("withdrawn by " + call.actor()));

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("trigger", "Runs the tests of trusted pull requests.")
                .setting(TriggerSettings.SETTING)
                .setting(TriggerSettings.Own.SETTING)
                .command(syntax("/ok-to-test")
                        .on(OPEN_PULL_REQUESTS)
                        .by(TRUSTED)
                        .help("Trusts this pull request, and approves the workflow runs that wait on its head.")
                        .runs(TriggerPlugin::okToTest))
                .command(DISTRUST)
                .command(syntax("/retest [names...]")
                        .aliases("/retest-required", "/test all")
                        .on(OPEN_PULL_REQUESTS)
                        .by(TESTERS)
                        .help("Re-runs the failed workflow jobs of the head. With names, it only says what can be run.")
                        .runs(call -> call.arguments().text("names").isEmpty() ? retest(call) : help(call)))
                .command(syntax("/test [names...]")
                        .on(OPEN_PULL_REQUESTS)
                        .by(TESTERS)
                        .help("Says what can be run.")
                        .runs(TriggerPlugin::help))
                .rule(whenCodeChanges(), Trust::keepLabelsTrue)
                .on(whenLabelChanges(OK_TO_TEST::equals).onPullRequests(), Trust::followManualLabel)
                .task(RunRequest.TASK)
                .on(RunRequest.FAILED, (turn, failure) -> List.of(Effects.comment(failure.text())))
                .explains(OK_TO_TEST, "Anyone may re-run the tests. A trusted user can comment `/ok-to-test cancel`.")
                .explains(NEEDS_OK_TO_TEST, "Tests wait for a trusted user to comment `/ok-to-test`.");
    }

    private static List<Effect> okToTest(Invocation call) {
        if (call.setting(TriggerSettings.SETTING).ignoreOkToTest()) {
            return List.of(reply("`/ok-to-test` is turned off in this repository."));
        }
        boolean runsCode = Workflows.areOn(call);
        if ((runsCode || Trust.expiresOnPush(call)) && call.coverageOf(call.post()) != Turn.Coverage.CURRENT_CODE) {
            return List.of(reply(("The code may have changed after your comment, so I approved nothing. "
                            + "If %s is safe to run, comment `/ok-to-test` again.")
                    .formatted(call.pullRequest().head())));
        }
        var effects = new ArrayList<>(Trust.grant(call));
        if (runsCode && !wasCancelledSince(call)) {
            effects.addAll(Workflows.approveWaiting(call));
        }
        return effects;
    }

    /** A command that arrives late must not start what a later one has forbidden. */
    private static boolean wasCancelledSince(Invocation call) {
        return call.item().posts().stream()
                .filter(post -> post.time().isAfter(call.post().time()))
                .filter(post -> call.commandsIn(post.body()).stream()
                        .anyMatch(line -> DISTRUST.match(line).isPresent()))
                .anyMatch(post -> call.isTrusted(post.author()));
    }

    private static List<Effect> retest(Invocation call) {
        if (!Workflows.areOn(call)) {
            return help(call);
        }
        var effects = new ArrayList<>(Workflows.rerunFailed(call));
        effects.add(noticeAbsent(HELP));
        return effects;
    }

    /** The link makes each answer a new comment, which replaces the last. */
    private static List<Effect> help(Invocation call) {
        var advice = Workflows.areOn(call)
                ? "Workflows cannot be run by name. Comment `/retest` to re-run all that failed."
                : "I have nothing to run here. To re-run GitHub Actions workflows, turn on `trigger_github_workflows`.";
        return List.of(noticeShown(
                HELP,
                "%s About [your command](%s): %s"
                        .formatted(call.actor().mention(), call.post().url(), advice)));
    }
}
