package dev.bowsprit.plugins.jobs.trigger;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;
import static dev.bowsprit.api.Who.TRUSTED;
import static dev.bowsprit.plugins.jobs.ci.TriggerSettings.OK_TO_TEST;
import static dev.bowsprit.plugins.jobs.trigger.PullTrust.NEEDS_OK_TO_TEST;
import static dev.bowsprit.plugins.jobs.trigger.PullTrust.TESTERS;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.plugins.jobs.changes.PresubmitChange;
import dev.bowsprit.plugins.jobs.ci.JobSelection;
import dev.bowsprit.plugins.jobs.ci.Jobs;
import dev.bowsprit.plugins.jobs.ci.TriggerSettings;
import dev.bowsprit.plugins.jobs.ci.TrustedHeads;
import dev.bowsprit.support.report.Pools;
import java.util.ArrayList;
import java.util.List;

/** Starts the jobs of trusted pull requests and of pushes, and lets people run tests without write access. */
public final class TriggerPlugin implements Plugin {
    private static final Command DISTRUST = syntax("/ok-to-test cancel")
            .on(OPEN_PULL_REQUESTS)
            .by(TRUSTED)
            .help("Stops trusting this pull request. Tests that have started go on.")
            .runs(call -> PullTrust.withdraw(call, "withdrawn by " + call.actor()));

    @Override
    public PluginSpec spec() {
        var testable = whenCodeChanges().or(when(Event.Kind.READY_FOR_REVIEW));
        var okToTestChanges = whenLabelChanges(OK_TO_TEST::equals).onPullRequests();
        return PluginSpec.named("trigger", "Starts the tests of trusted pull requests, and postsubmit jobs.")
                .needs(
                        AppAccess.WRITE_STATUSES,
                        AppAccess.WRITE_ACTIONS,
                        AppAccess.CHECK_EVENTS,
                        AppAccess.WORKFLOW_EVENTS)
                .firstSettings(TriggerSettings.SETTING, project -> """
                        triggers:
                          - repos: ["%s"]
                            trigger_github_workflows: true # /retest and /ok-to-test reach GitHub Actions
                        """.formatted(project.owner()))
                .firstSettings(
                        TriggerSettings.Own.SETTING,
                        project -> project.settings(
                                "trigger", "trust_expires_on_push: true # an outsider's push needs a new /ok-to-test"))
                .recommended()
                .setting(TriggerSettings.SETTING)
                .setting(TriggerSettings.Own.SETTING)
                .command(syntax("/ok-to-test")
                        .on(OPEN_PULL_REQUESTS)
                        .by(TRUSTED)
                        .help(
                                "Trusts this pull request, starts its jobs, and approves the workflow runs that wait on its head.")
                        .runs(TriggerPlugin::okToTest))
                .command(DISTRUST)
                .command(forTesters("/test [names...]")
                        .help(
                                "Runs the named jobs. `all` runs the automatic ones and the failed workflows; `?` lists the jobs.")
                        .runs(call ->
                                new TestCommands(call).test(call.arguments().words("names"))))
                .command(forTesters("/retest [names...]")
                        .help(
                                "Runs the failed and missing jobs and the failed workflows again. With names, it only lists the jobs.")
                        .runs(call ->
                                new TestCommands(call).retest(call.arguments().text("names"))))
                .command(forTesters("/retest-required")
                        .help("Like `/retest`, but leaves optional jobs alone.")
                        .runs(call -> new TestCommands(call).retestRequired()))
                .command(forTesters("/test-manual-required")
                        .help("Runs the jobs that are neither automatic nor optional.")
                        .runs(call -> new TestCommands(call).testManualRequired()))
                .on(when(Event.Kind.POSTED).onPullRequests(), CustomTriggers::answer)
                .on(okToTestChanges, PullTrust::followManualLabel)
                .on(testable, Autostart::onEvent)
                .on(
                        whenLabelChanges(Autostart::grantsTrust)
                                .onPullRequests()
                                .and(event -> event.kind() == Event.Kind.LABELED),
                        Autostart::onLabel)
                .rule(whenCodeChanges(), PullTrust::updateLabels)
                .rule(testable.or(okToTestChanges), Autostart::startWhatIsMissing)
                .compares(DryStarts::compare)
                .differsFromProw(DryStarts::followsAStrangersOk)
                .onPush(TriggerPlugin::startPostsubmits)
                .provides(TrustedHeads.class, PullTrust::trustedHeads)
                .on(PresubmitChange.TOPIC, ChangedJobs::onChange)
                .task(ChangedJobs.TASK)
                .on(ChangedJobs.SIGNAL, ChangedJobs::apply)
                .task(WorkflowRunTask.TASK)
                .on(WorkflowRunTask.FAILED, (turn, failure) -> List.of(Effects.comment(failure.text())))
                .explains(OK_TO_TEST, "Anyone may re-run the tests. A trusted user can comment `/ok-to-test cancel`.")
                .explains(NEEDS_OK_TO_TEST, "Tests wait for a trusted user to comment `/ok-to-test`.");
    }

    private static Command forTesters(String usage) {
        return syntax(usage).on(OPEN_PULL_REQUESTS).by(TESTERS);
    }

    private static List<Effect> okToTest(Invocation call) {
        if (call.setting(TriggerSettings.SETTING).ignoreOkToTest()) {
            return List.of(reply("`/ok-to-test` is turned off in this repository."));
        }
        var jobs = Jobs.forPullRequests(call);
        boolean runsCode = WorkflowSelection.areOn(call) || jobs.isPresent();
        if ((runsCode || PullTrust.expiresOnPush(call)) && call.coverageOf(call.post()) != Turn.Coverage.CURRENT_CODE) {
            return List.of(reply(("The code may have changed after your comment, so I approved nothing. "
                            + "If %s is safe to run, comment `/ok-to-test` again.")
                    .formatted(call.pullRequest().head())));
        }
        if (runsCode && wasCancelledSince(call)) {
            return List.of();
        }
        var effects = new ArrayList<>(PullTrust.grant(call));
        effects.addAll(
                WorkflowSelection.areOn(call)
                        ? WorkflowSelection.request(call, WorkflowRunTask.Action.APPROVE)
                        : List.of());
        jobs.filter(Jobs::hasRunner)
                .ifPresent(service -> effects.addAll(new JobStarter(call, service, call.pullRequest())
                        .onRequest(
                                call.post(),
                                JobSelection.of(service, call.pullRequest()).automatic())));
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

    /** A merge group is pushed like a branch, but its code has not merged, so nothing may publish or deploy it. */
    private static List<Effect> startPostsubmits(Context context, Event push) {
        if (!push.branch().orElse("").startsWith(Pools.GROUP_BRANCHES)) {
            context.service(Jobs.class).ifPresent(jobs -> jobs.startFor(push));
        }
        return List.of();
    }
}
