package dev.bowsprit.plugins.merge;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.github.Event.Kind.BODY_EDITED;
import static dev.bowsprit.api.github.Event.Kind.CHECKED;
import static dev.bowsprit.api.github.Event.Kind.CLOSED;
import static dev.bowsprit.api.github.Event.Kind.CONVERTED_TO_DRAFT;
import static dev.bowsprit.api.github.Event.Kind.LABELED;
import static dev.bowsprit.api.github.Event.Kind.MERGED;
import static dev.bowsprit.api.github.Event.Kind.MERGE_QUEUE_CHANGED;
import static dev.bowsprit.api.github.Event.Kind.MILESTONED;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.POSTED;
import static dev.bowsprit.api.github.Event.Kind.POST_DELETED;
import static dev.bowsprit.api.github.Event.Kind.POST_EDITED;
import static dev.bowsprit.api.github.Event.Kind.READY_FOR_REVIEW;
import static dev.bowsprit.api.github.Event.Kind.REOPENED;
import static dev.bowsprit.api.github.Event.Kind.REVIEW_DISMISSED;
import static dev.bowsprit.api.github.Event.Kind.TITLE_EDITED;
import static dev.bowsprit.api.github.Event.Kind.UNLABELED;
import static dev.bowsprit.plugins.merge.config.PoolConfig.ifOn;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Where;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.plugins.merge.config.FirstSettings;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.HeadChecks;
import dev.bowsprit.plugins.merge.evaluate.WritersWord;
import dev.bowsprit.plugins.merge.pool.AskedUpdates;
import dev.bowsprit.plugins.merge.pool.AttemptRequest;
import dev.bowsprit.plugins.merge.pool.ConflictSearch;
import dev.bowsprit.plugins.merge.pool.DryMerge;
import dev.bowsprit.plugins.merge.pool.Ejections;
import dev.bowsprit.plugins.merge.pool.GitHubQueue;
import dev.bowsprit.plugins.merge.pool.MergeAttempt;
import dev.bowsprit.plugins.merge.pool.PoolReport;
import dev.bowsprit.plugins.merge.pool.PoolSync;
import dev.bowsprit.plugins.merge.pool.PoolTask;
import dev.bowsprit.plugins.merge.pool.Reevaluation;
import dev.bowsprit.plugins.merge.pool.TrialQueue;
import dev.bowsprit.plugins.merge.trial.CachedTrialGit;
import dev.bowsprit.plugins.merge.trial.TrialCleanUp;
import dev.bowsprit.plugins.merge.trial.TrialGit;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.report.Pools;
import dev.bowsprit.support.review.BranchUpdates;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Merges the pull requests that meet a query of the {@code tide} section, once they are tested on the present base. */
public final class Tide implements Plugin {
    private final Function<TaskContext, TrialGit> git;

    public Tide() {
        this(CachedTrialGit::new);
    }

    Tide(Function<TaskContext, TrialGit> git) {
        this.git = git;
    }

    @Override
    public PluginSpec spec() {
        var changes = Trigger.when(
                        LABELED,
                        UNLABELED,
                        MILESTONED,
                        READY_FOR_REVIEW,
                        CONVERTED_TO_DRAFT,
                        REVIEW_DISMISSED,
                        MERGE_QUEUE_CHANGED,
                        CLOSED,
                        MERGED)
                .or(Trigger.when(POSTED)
                        .and(event -> event.post().flatMap(Post::verdict).isPresent()))
                .or(Trigger.whenCodeChanges())
                .onPullRequests();
        var checks = Trigger.when(CHECKED)
                .and(event -> event.status().filter(HeadChecks::isOwn).isEmpty());
        var issues = Trigger.when(OPENED, REOPENED, CLOSED, TITLE_EDITED, LABELED, UNLABELED)
                .and(event -> event.subject()
                        .filter(subject -> !subject.isPullRequest())
                        .isPresent());
        var spec = PluginSpec.named("tide", "Merges pull requests that are reviewed, and tested on the present base.")
                .needs(
                        AppAccess.MERGE,
                        AppAccess.WRITE_STATUSES,
                        AppAccess.CHECK_EVENTS,
                        AppAccess.WORKFLOW_EVENTS,
                        AppAccess.MERGE_QUEUE_EVENTS)
                .recommended()
                .command(syntax("/why")
                        .on(Where.OPEN_PULL_REQUESTS)
                        .help("Says what keeps this pull request from merging, and who can clear it.")
                        .runs(Reevaluation::why))
                .command(Ejections.REQUEUE)
                .on(checks.and(HeadChecks::isFailure), ifOn(HeadChecks::noteFailure))
                .on(issues, ifOn(PoolSync::afterIssueChange))
                .rule(changes, ruleIfOn(Reevaluation::now))
                .rule(checks, ruleIfOn(Reevaluation::afterCheck))
                .rule(
                        Trigger.when(POSTED, POST_EDITED, POST_DELETED).onPullRequests(),
                        ruleIfOn(Reevaluation::afterPost))
                .rule(WritersWord.COMMANDS.onPullRequests(), ruleIfOn(Reevaluation::afterWord))
                .rule(Trigger.when(BODY_EDITED).onPullRequests(), ruleIfOn(Reevaluation::afterDescriptionEdit))
                .on(Reevaluation.SIGNAL, ifOn(Reevaluation::asked))
                .on(AttemptRequest.SIGNAL, ifOn((turn, request) -> new MergeAttempt(turn, request).act()))
                .onBranchPush(ifOn(Reevaluation::afterPush))
                .onCheck(ifOn(TrialQueue::afterCheck))
                .onCheck(ifOn(GitHubQueue::afterCheck))
                .reservesBranches(
                        Pools.TRIAL_BRANCHES,
                        context -> PoolConfig.of(context).hasTrials(),
                        ifOn(TrialQueue::afterChange))
                .on(Ci.FINISHED, ifOn(Reevaluation::afterRun))
                .blocks(context -> PoolConfig.of(context).queries().stream()
                        .flatMap(query -> query.missingLabels().stream())
                        .toList())
                .compares((turn, since) -> DryMerge.compare(turn))
                .differsFromProw(Compared.Section.COMPONENTS, DryMerge::isExplained)
                .task(PoolTask.TASK)
                .task(PoolSync.BLOCKERS)
                .task(PoolSync.TASK)
                .task(PoolSync.FREEZE)
                .task(ConflictSearch.TASK)
                .task(TrialCleanUp.TASK)
                .resource(TrialCleanUp.SEARCHES)
                .every(Duration.ofMinutes(1), "left-trials", PoolTask::endLeftTrials)
                .provides(TrialGit.class, git)
                .provides(BranchUpdates.class, AskedUpdates::new)
                .on(
                        Trigger.when(Event.Kind.CLOSED, Event.Kind.MERGED).onPullRequests(),
                        ifOn(AskedUpdates::forgetClosed))
                .reports(Pools.class, PoolReport::new);
        return PoolConfig.declare(FirstSettings.declare(SharedCache.declareIn(spec)), PoolSync::start);
    }

    private static Function<Turn, List<Effect>> ruleIfOn(Function<Turn, List<Effect>> rule) {
        return turn -> PoolConfig.isOn(turn) ? rule.apply(turn) : List.of();
    }
}
