package dev.bowsprit.plugins.jobs.ci;

import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.github.Event.Kind.CLOSED;
import static dev.bowsprit.api.github.Event.Kind.CONVERTED_TO_DRAFT;
import static dev.bowsprit.api.github.Event.Kind.MERGED;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Resource;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.plugins.jobs.archive.BucketCheck;
import dev.bowsprit.plugins.jobs.catalog.RequiredPresubmits;
import dev.bowsprit.plugins.jobs.changes.PresubmitLists;
import dev.bowsprit.plugins.jobs.config.JobConfig;
import dev.bowsprit.plugins.jobs.config.JobDifferences;
import dev.bowsprit.plugins.jobs.config.RerunRules;
import dev.bowsprit.plugins.jobs.config.storage.StorageFlags;
import dev.bowsprit.plugins.jobs.config.storage.StorageSettings;
import dev.bowsprit.plugins.jobs.output.OutputLimits;
import dev.bowsprit.plugins.jobs.runner.Runner;
import dev.bowsprit.plugins.jobs.slack.RunMessages;
import dev.bowsprit.plugins.jobs.status.FailureComment;
import dev.bowsprit.plugins.jobs.status.RunReporter;
import dev.bowsprit.support.ci.CentralPresubmits;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.report.RunControl;
import dev.bowsprit.support.report.Runs;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Runs jobs and reports their results. Other plugins decide when a presubmit or a postsubmit starts. */
public final class JobsPlugin implements Plugin {
    private static final Duration TICK = Duration.ofSeconds(2);
    private static final Duration PRUNING = Duration.ofMinutes(10);

    private final Resource<JobServices> services;
    private final Task<RunAction> actionTask;

    public JobsPlugin() {
        this(RunnerFlag::chosenIn);
    }

    /** With a runner that no flag names. */
    public JobsPlugin(Function<Environment, Optional<Runner>> runner) {
        services = Resource.of(environment -> new JobServices(environment, runner));
        actionTask = Task.of("run-action", RunAction.class, (task, action) -> action.inTask(task, task.use(services)));
    }

    @Override
    public PluginSpec spec() {
        return StorageFlags.declareIn(RunnerFlag.declareIn(PluginSpec.named(
                                "jobs", "Runs jobs and reports their results. It is on wherever jobs are configured.")
                        .needs(AppAccess.WRITE_STATUSES, AppAccess.CHECK_EVENTS)))
                .diagnoses(options -> new BucketCheck(options, RunnerFlag::secretsIn).run())
                .enabledBy(JobConfig.SETTING, JobConfig::scopes)
                .shares(CentralPresubmits.class, JobConfig.SETTING, RequiredPresubmits::new)
                .flag(RunControls.FLAG, "", "Lets people rerun and abort jobs on the dashboard.")
                .setting(RerunRules.SETTING)
                .replacesComponent("status-reconciler", PresubmitLists.FEATURE, JobDifferences::scopesWithPresubmits)
                .setting(PresubmitLists.SCOPES)
                .replacesComponent(
                        "crier and the pod utilities (uploads)",
                        new Feature<>(StorageSettings.SETTING, StorageSettings::enabled),
                        JobDifferences::scopesWithBuckets)
                .setting(OutputLimits.SETTING)
                .setting(RunMessages.setting())
                .setting(TriggerSettings.SETTING)
                .setting(TriggerSettings.Own.SETTING)
                .resource(services)
                .provides(Jobs.class, context -> new Jobs(context, context.use(services)))
                .provides(Ci.class, context -> new PoolCi(context, context.use(services)))
                .reports(Runs.class, environment -> new RunsReport(environment, environment.use(services)))
                .rule(
                        whenCodeChanges().or(when(CLOSED, MERGED).onPullRequests()),
                        turn -> changesOf(turn).onCodeChange())
                .on(when(CONVERTED_TO_DRAFT), (turn, event) -> changesOf(turn).abortIfDraft())
                .on(
                        RunReporter.PULL_REQUEST,
                        (turn, id) -> turn.use(services).reporter.onPullRequest(turn, id))
                .on(FailureComment.REFRESH, (turn, head) -> changesOf(turn).refreshComment())
                .task(RunReporter.PUSH)
                .reports(
                        RunControl.class,
                        environment -> new RunControls(environment, environment.use(services), actionTask))
                .on(RunAction.SIGNAL, (turn, action) -> action.inTurn(turn, turn.use(services)))
                .task(actionTask)
                .every(
                        TICK,
                        "schedule",
                        environment -> environment.use(services).tick())
                .every(
                        PRUNING,
                        "prune",
                        environment -> environment.use(services).prune());
    }

    private PullChanges changesOf(Turn turn) {
        return new PullChanges(turn, turn.use(services));
    }
}
