package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.git.merge.Conflict;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.git.pick.Resolution;
import dev.bowsprit.plugins.cherrypick.conflict.ConflictIssue;
import dev.bowsprit.plugins.cherrypick.conflict.ConflictReport;
import dev.bowsprit.plugins.cherrypick.conflict.MarkerHold;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import java.util.List;
import java.util.Optional;

/** Reports a pick that conflicts, and opens an issue or a draft if {@code on_conflict} asks for one. */
final class ConflictHandler {
    private final PickContext pick;

    private final PickResult.Conflicted conflict;
    private final Optional<Resolution> resolution;
    private final ConflictReport report;
    private final String steps;
    private final String byHand;

    ConflictHandler(PickContext pick, PickResult.Conflicted conflict, Optional<Resolution> resolution) {
        this.resolution = resolution;
        this.pick = pick;

        this.conflict = conflict;
        this.report = new ConflictReport(
                pick.row().request(),
                conflict.conflicts(),
                resolution,
                pick.summary(resolution),
                pick.settings().retriesConflicts());
        this.steps = Markdown.paragraphs(pick.warning(), pick.manualSteps().afterConflict());
        this.byHand = report.endingWith(steps);
    }

    /** An issue or a draft is made only for someone who has just asked, never by an automatic retry. */
    List<Effect> applyPolicy(Destination.Free free) {
        boolean isRequested = pick.row().stage() == BackportStage.PICKING;
        return switch (isRequested ? pick.settings().conflictPolicy() : CherryPickSettings.OnConflict.COMMENT) {
            case COMMENT, RESOLVE -> explained(byHand);
            case ISSUE ->
                pick.context().environment().isDryRun() ? without("issue", "This is a dry run.") : withIssue();
            case DRAFT_PR -> withDraft(free);
        };
    }

    List<Effect> heldIn(int draft, String head, String remark) {
        var hold = Optional.of(new MarkerHold(
                        head, report.remaining().stream().map(Conflict::path).toList()))
                .filter(marked -> !marked.paths().isEmpty());
        return List.of(
                conflicted(Markdown.paragraphs(report.pointingTo(draft), remark), Optional.empty(), Optional.of(draft)),
                pick.handOver(draft, hold, Optional.empty()));
    }

    private List<Effect> withIssue() {
        try {
            int issue = ConflictIssue.open(
                    pick.context(),
                    pick.source(),
                    pick.row().request(),
                    report.forIssue(pick.source().number(), steps));
            var ref = pick.source().ref().repo().item(issue);
            return List.of(
                    conflicted("%s\n\n#%d tracks this.".formatted(byHand, issue), Optional.of(issue), Optional.empty()),
                    Effects.send(ConflictIssue.ASSIGN, ref, pick.row().request().requester()));
        } catch (Refused refusal) {
            return without(
                    "issue", "GitHub refused: %s.".formatted(Markdown.code(String.valueOf(refusal.getMessage()))));
        }
    }

    private List<Effect> withDraft(Destination.Free free) {
        if (!pick.attempt().isWhole()) {
            return without("draft", "Further pull requests have to be picked on top of the resolution.");
        }
        if (report.remaining().size() > MarkerHold.MAX_FILES) {
            return without("draft", "More than %d files conflict.".formatted(MarkerHold.MAX_FILES));
        }
        try {
            var commit = resolution.map(Resolution::commit).orElse(conflict.markedCommit());
            return pick.open(
                            free,
                            commit,
                            pick.proposal(free.branch(), false, resolution).asDraft())
                    .map(draft -> heldIn(draft.pull(), draft.head(), ""))
                    .orElse(List.of());
        } catch (PickFailure failure) {
            return without("draft", failure.reason + " " + failure.remedy);
        }
    }

    private List<Effect> without(String extra, String reason) {
        return explained("%s\n\nNo %s was opened. %s".formatted(byHand, extra, reason));
    }

    private List<Effect> explained(String text) {
        return List.of(conflicted(text, Optional.empty(), Optional.empty()));
    }

    private Effect conflicted(String text, Optional<Integer> issue, Optional<Integer> draft) {
        var result = new PickSignals.Conflicted(
                pick.target(),
                report.summary(),
                text,
                issue,
                draft,
                Optional.of(pick.row().request()));
        return pick.report(PickSignals.CONFLICTED, result);
    }
}
