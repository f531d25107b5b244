package dev.bowsprit.plugins.cherrypick;

import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCommandsChange;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.github.Event.Kind.BODY_EDITED;
import static dev.bowsprit.api.github.Event.Kind.CLOSED;
import static dev.bowsprit.api.github.Event.Kind.LABELED;
import static dev.bowsprit.api.github.Event.Kind.MERGED;
import static dev.bowsprit.api.github.Event.Kind.POST_DELETED;
import static dev.bowsprit.api.github.Event.Kind.POST_EDITED;
import static dev.bowsprit.api.github.Event.Kind.PUSHED;
import static dev.bowsprit.api.github.Event.Kind.REOPENED;
import static dev.bowsprit.api.github.Event.Kind.RETARGETED;
import static dev.bowsprit.api.github.Event.Kind.UNLABELED;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.plugins.cherrypick.branches.FollowTask;
import dev.bowsprit.plugins.cherrypick.branches.ReleaseBranchNames;
import dev.bowsprit.plugins.cherrypick.branches.SurveyTask;
import dev.bowsprit.plugins.cherrypick.conflict.ConflictIssue;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.pick.CleanupTask;
import dev.bowsprit.plugins.cherrypick.pick.DryPicks;
import dev.bowsprit.plugins.cherrypick.pick.FetchAhead;
import dev.bowsprit.plugins.cherrypick.pick.ForecastTask;
import dev.bowsprit.plugins.cherrypick.pick.PickSignals;
import dev.bowsprit.plugins.cherrypick.pick.PickTask;
import dev.bowsprit.plugins.cherrypick.pick.Signing;
import dev.bowsprit.plugins.cherrypick.request.RequestHandlers;
import dev.bowsprit.plugins.cherrypick.request.RequestSync;
import dev.bowsprit.plugins.cherrypick.status.BackportIndex;
import dev.bowsprit.plugins.cherrypick.status.BackportPulls;
import dev.bowsprit.plugins.cherrypick.status.PendingPicks;
import dev.bowsprit.plugins.cherrypick.status.ProgressHandlers;
import dev.bowsprit.plugins.cherrypick.status.ResultHandlers;
import dev.bowsprit.support.prow.BackportRequests;
import dev.bowsprit.support.prow.Holds;
import dev.bowsprit.support.report.Backports;
import java.util.ArrayList;
import java.util.List;

/** Carries merged pull requests to other branches, and keeps people told until each backport has landed. */
public final class CherryPick implements Plugin {

    @Override
    public PluginSpec spec() {
        var spec = PluginSpec.named("cherrypick", "Opens backport pull requests.")
                .needs(AppAccess.WRITE_CONTENTS, AppAccess.WRITE_WORKFLOWS)
                .recommended()
                .firstSettings(CherryPickSettings.SETTING, ReleaseBranchNames::firstSettings)
                .replacesExternal("cherrypicker")
                .replacesExternal("cherrypick")
                .setting(CherryPickSettings.SETTING)
                .reports(Backports.class, BackportIndex::new);
        return withBranches(withFollowUp(withPicks(withRequests(spec))));
    }

    private static PluginSpec withRequests(PluginSpec spec) {
        return spec.command(CherryPickCommand.ASK.runs(RequestHandlers::asked))
                .command(CherryPickCommand.CANCEL.runs(RequestHandlers::cancelled))
                .command(CherryPickCommand.SKIP.runs(RequestHandlers::skipped))
                .command(CherryPickCommand.RESOLVE.runs(RequestHandlers::resolved))
                .command(CherryPickCommand.REVERT.runs(RequestHandlers::reverted))
                .answersWhere(
                        new Feature<>(CherryPickSettings.SETTING, CherryPickSettings::backportAlias),
                        CherryPickCommand.ALIAS)
                .on(edits(POST_EDITED).or(edits(BODY_EDITED)), RequestHandlers::edited)
                .on(edits(POST_DELETED), (turn, event) -> RequestSync.whileOpen(turn))
                .provides(
                        BackportRequests.class,
                        context -> (pr, wanted) -> context.publish(Effects.send(PickSignals.WANTED, pr, wanted)))
                .on(PickSignals.WANTED, RequestHandlers::wanted)
                .on(when(LABELED).onPullRequests(), RequestHandlers::labelled)
                .on(when(UNLABELED).onPullRequests(), RequestHandlers::unlabelled)
                .on(when(RETARGETED), (turn, event) -> RequestSync.whileOpen(turn))
                .rule(when(MERGED, CLOSED, REOPENED).onPullRequests(), CherryPick::stateChanged)
                .on(PickSignals.RECHECK, (turn, reason) -> stateChanged(turn));
    }

    private static PluginSpec withPicks(PluginSpec spec) {
        return ResultHandlers.addTo(Signing.declareIn(SharedCache.declareIn(spec)))
                .compares(DryPicks::compare)
                .task(ForecastTask.TASK)
                .task(PickTask.TASK)
                .task(FetchAhead.TASK)
                .rule(when(PUSHED, RETARGETED), ForecastTask::startIfOutdated);
    }

    private static PluginSpec withFollowUp(PluginSpec spec) {
        return ProgressHandlers.addTo(spec)
                .task(CleanupTask.TASK)
                .on(PickSignals.HANDOVER, BackportPulls::handedOver)
                .on(BackportPulls.CLAIMS, BackportPulls::claimed)
                .rule(when(PUSHED).or(whenLabelChanges(Holds.LABEL::equals)), BackportPulls::checkMarkers)
                .confirms(Holds.LABEL, BackportPulls::checkMarkers)
                .on(ConflictIssue.ASSIGN, ConflictIssue::assign)
                .on(ConflictIssue.CLOSE, ConflictIssue::close);
    }

    private static PluginSpec withBranches(PluginSpec spec) {
        var labelledAfterMerge = whenLabelChanges(label -> true)
                .and(event -> event.subject()
                        .filter(subject -> subject.state() == Item.State.MERGED)
                        .isPresent());
        return spec.task(FollowTask.TASK)
                .task(SurveyTask.TASK)
                .sweep("survey", CherryPickSettings.SETTING, SurveyTask::period, SurveyTask::sweep)
                .on(SurveyTask.INTRODUCE, (turn, reason) -> BackportPulls.progress(turn))
                .on(labelledAfterMerge, SurveyTask::labelChanged)
                .onBranchPush(CherryPick::branchMoved)
                .on(when(MERGED), (turn, event) -> merged(turn));
    }

    private static List<Effect> branchMoved(Context context, String branch) {
        var effects = new ArrayList<>(PendingPicks.branchMoved(context, branch));
        FollowTask.startIfAsked(context, branch).ifPresent(effects::add);
        SurveyTask.startIfSurveyed(context, branch).ifPresent(effects::add);
        return effects;
    }

    /** Where picks are waiting, they do the fetching. */
    private static List<Effect> merged(Turn turn) {
        var effects = new ArrayList<>(branchMoved(turn, turn.pullRequest().baseBranch()));
        if (BackportIndex.hasAny(turn) && Backport.allIn(turn.memory()).isEmpty()) {
            effects.add(FetchAhead.start(turn.pullRequest()));
        }
        return effects;
    }

    private static Trigger edits(Event.Kind kind) {
        return whenCommandsChange("cherry-pick", "cherrypick", CherryPickCommand.ALIAS)
                .and(event -> event.kind() == kind)
                .onPullRequests();
    }

    /** A pull request can be both a backport and the source of further ones. */
    private static List<Effect> stateChanged(Turn turn) {
        var effects = new ArrayList<>(RequestSync.run(turn));
        effects.addAll(BackportPulls.stateChanged(turn));
        return effects;
    }
}
