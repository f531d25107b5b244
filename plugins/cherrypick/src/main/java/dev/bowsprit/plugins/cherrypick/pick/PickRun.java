package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.git.pick.Resolution;
import dev.bowsprit.git.pick.UnprovedRange;
import dev.bowsprit.plugins.cherrypick.conflict.ConflictIssue;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Offer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes, refreshes or finds one backport. It keeps no checkpoint: each run looks at GitHub, does what is still missing,
 * and returns its results, so it may be cut off anywhere.
 */
record PickRun(PickContext pick) {
    List<Effect> run() {
        var destination = Destination.find(pick, true);
        if (pick.context().environment().isDryRun()
                && destination instanceof Destination.Existing existing
                && pick.context().isBot(existing.pull().author())
                && pick.row().pull().isEmpty()) {
            // Prow was quicker, which must not spare the pick.
            destination = new Destination.Free(existing.pull().headBranch(), Optional.empty());
        }
        if (destination instanceof Destination.Existing existing
                && existing.pull().isMerged()
                && isWantedAgain()) {
            destination = Destination.find(pick, false);
        }
        if (destination instanceof Destination.Existing existing) {
            return new ExistingBackport(pick, existing.pull()).answer();
        }
        // Whoever closed a draft wants no other in its place.
        return pick.row().stage() == BackportStage.DRAFT ? List.of() : create((Destination.Free) destination);
    }

    /** For a request that was withdrawn: what a run before this one has opened is reported, and a mere branch deleted. */
    List<Effect> tidyUp() {
        var effects = new ArrayList<Effect>();
        var destination = Destination.find(pick, true);
        if (destination instanceof Destination.Existing existing) {
            effects.addAll(new ExistingBackport(pick, existing.pull()).answer());
        } else if (destination instanceof Destination.Free free) {
            var holder = pick.pushTarget().remote().name();
            free.lease()
                    .filter(tip -> pick.context()
                            .repository()
                            .pullRequestsFrom(holder, free.branch())
                            .isEmpty())
                    .ifPresent(tip -> pick.pushTarget().delete(free.branch(), tip));
        }
        if (pick.settings().conflictPolicy() == CherryPickSettings.OnConflict.ISSUE) {
            ConflictIssue.find(pick.context(), pick.source(), pick.row().request())
                    .map(issue -> ConflictIssue.closing(
                            pick.source().ref(), pick.row().withIssue(Optional.of(issue))))
                    .ifPresent(effects::add);
        }
        return effects;
    }

    /** A merged backport may have been undone, whether or not a commit says so. The pick tells. */
    private boolean isWantedAgain() {
        if (pick.row().stage() != BackportStage.PICKING || !appliesCleanly()) {
            return false;
        }
        var tip = pick.pushTarget().git().fetchBranch(pick.context().actions().remote(), pick.target());
        if (!tip.equals(Optional.of(pick.pushTarget().onto()))) {
            throw new RetryLater("the target has just moved, perhaps by the backport itself");
        }
        return true;
    }

    private boolean appliesCleanly() {
        try {
            return pick.attempt().result() instanceof PickResult.Picked;
        } catch (UnprovedRange e) {
            return false;
        }
    }

    private List<Effect> create(Destination.Free free) {
        var result = pick.attempt().result();
        // Fetching can take long. Whatever has been asked for meanwhile has a run of its own.
        if (!pick.isStillWanted()) {
            return List.of();
        }
        if (result instanceof PickResult.Picked picked) {
            return publish(free, picked.commit(), picked.isNetChange(), Optional.empty());
        }
        if (result instanceof PickResult.Conflicted conflict) {
            var resolution = pick.resolve();
            return resolution
                    .filter(this::isToBeOpened)
                    .map(proposal -> publish(free, proposal.commit(), false, resolution))
                    .orElseGet(() -> new ConflictHandler(pick, conflict, resolution).applyPolicy(free));
        }
        return List.of(pick.report(PickSignals.NOTHING_TO_PICK, pick.row().request()));
    }

    /** A command accepts only the resolution that was shown to its writer. */
    private boolean isToBeOpened(Resolution resolution) {
        boolean isAccepted = Offer.in(pick.context().memoryOf(pick.source().number()), pick.target())
                .filter(offer -> offer.isAcceptedBy(pick.row().request())
                        && offer.digest().equals(resolution.digest()))
                .isPresent();
        return resolution.isProposal()
                && (isAccepted || pick.settings().conflictPolicy() == CherryPickSettings.OnConflict.RESOLVE);
    }

    private List<Effect> publish(
            Destination.Free free, String commit, boolean isNetChange, Optional<Resolution> resolution) {
        try {
            var effects = new ArrayList<Effect>();
            pick.open(free, commit, pick.proposal(free.branch(), isNetChange, resolution))
                    .ifPresent(opened -> {
                        effects.add(pick.proposed(
                                opened.pull(), BackportStage.OPEN, "is open.", pick.warning(), List.of()));
                        effects.add(pick.handOver(opened.pull(), Optional.empty(), Optional.empty()));
                        pick.carriedReview(opened.pull(), opened.head()).ifPresent(effects::add);
                    });
            return effects;
        } catch (PickFailure failure) {
            if (pick.context().repository().branchTip(pick.target()).isEmpty()) {
                return PickTask.noSuchBranch(
                        pick.context(), pick.source(), pick.row().request());
            }
            var advice = failure.remedy + " " + pick.manualSteps().afterFailure();
            var failed = new PickSignals.Failed(
                    pick.target(),
                    failure.reason,
                    advice,
                    Optional.of(pick.row().request()));
            return List.of(pick.report(PickSignals.FAILED, failed));
        }
    }
}
