package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.plugins.cherrypick.conflict.SettledPlaces;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportSource;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.Claim;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers a request for which there is a pull request already, and picks into it again where that overwrites nothing. */
record ExistingBackport(PickContext pick, PullRequestSummary pull) {
    List<Effect> answer() {
        if (pull.isMerged()) {
            return unchanged(BackportStage.MERGED, "has already merged." + adviceIfReverted(), "");
        }
        if (!pull.isOpen()) {
            return unchanged(BackportStage.CLOSED, "was closed.", "");
        }
        boolean isOwn = isBotsForThisSource();
        var refreshed = isOwn && pick.row().stage().wantsPick() ? refresh() : List.<Effect>of();
        if (!refreshed.isEmpty() || pick.row().stage() == BackportStage.DRAFT) {
            return refreshed;
        }
        // What a run opened before it was cut off still needs its hold, and people still need to hear of it.
        boolean isUnreported = isOwn && !pick.row().isCarriedBy(pull.number());
        if (isUnreported && pull.isDraft() && pick.attempt().result() instanceof PickResult.Conflicted conflict) {
            return new ConflictHandler(pick, conflict, pick.resolve())
                    .heldIn(pull.number(), pull.head(), remarkOn(leftOut()).strip());
        }
        var effects = new ArrayList<>(unchanged(
                BackportStage.OPEN, "is already open, and stays as it is.", isUnreported ? pick.warning() : ""));
        if (isUnreported) {
            pick.carriedReview(pull.number(), pull.head()).ifPresent(effects::add);
        }
        return effects;
    }

    /** A backport of several pull requests belongs to the one that its marker names. */
    private boolean isBotsForThisSource() {
        var source = BackportSource.in(pick.context().memoryOf(pull.number()))
                .map(BackportSource::source)
                .or(() -> BackportFormat.sourceNamedIn(pull.body()));
        return pick.context().isBot(pull.author())
                && source.orElse(pick.source().number()) == pick.source().number();
    }

    /**
     * Picks again into the open pull request, if all its commits are Bowsprit's, none of its changes would be lost, and the
     * result is clean and differs. Empty if it stays as it is.
     */
    private List<Effect> refresh() {
        var pushTarget = pick.pushTarget();
        var tip = pull.headRepository()
                .filter(repo -> repo.equals(pushTarget.remote().name()) && !carriesOthers())
                .flatMap(repo -> pushTarget.tipOf(pull.headBranch()))
                .filter(commit -> !pushTarget.hasCommitsOfOthers(commit));
        if (tip.isEmpty() || !(pick.attempt().result() instanceof PickResult.Picked picked) || !pick.isStillWanted()) {
            return List.of();
        }
        // A run that was cut off after its push has left the description to this one.
        boolean isPushed = picked.tree().equals(pushTarget.git().treeOf(tip.get()));
        var description = newDescription();
        if (isPushed ? description.isEmpty() : !push(picked.commit(), tip)) {
            return List.of();
        }
        var news = "has been picked afresh on the branch's latest commit.";
        return List.of(
                pick.proposed(pull.number(), BackportStage.OPEN, news, "", List.of()),
                pick.handOver(pull.number(), Optional.empty(), description));
    }

    private boolean push(String commit, Optional<String> lease) {
        try {
            pick.pushTarget().push(pull.headBranch(), commit, lease);
        } catch (PickFailure failure) {
            pick.context().note("kept #" + pull.number() + " as it is: " + failure.reason);
            return false;
        }
        if (PickTask.pullRequest(pick.context(), pull.number())
                .filter(PullRequest::isOpen)
                .isEmpty()) {
            throw new RetryLater("the backport has just merged or been closed, perhaps before the push");
        }
        return true;
    }

    /**
     * People's edits of a description stay, unless the backport now carries other pull requests than it names. A list of
     * resolved places goes, as the pick is clean now.
     */
    private Optional<String> newDescription() {
        var body = pick.proposal(pull.headBranch(), false, Optional.empty()).body();
        return Optional.of(body)
                .filter(text -> !claimedBy(text).equals(claimedBy(pull.body())))
                .or(() -> SettledPlaces.withoutList(pull.body()));
    }

    private boolean carriesOthers() {
        return claimedBy(pull.body()).stream()
                .anyMatch(number -> number != pick.source().number()
                        && !pick.row().request().with().contains(number));
    }

    private List<Integer> claimedBy(String description) {
        return Claim.of(pull, description, Optional.of(pick.source().number())).sources();
    }

    /** The pull requests that were asked for, and that neither the backport nor the target has. */
    private List<Integer> leftOut() {
        var claimed = claimedBy(pull.body());
        return pick.row().request().with().stream()
                .filter(number -> !claimed.contains(number))
                .filter(number -> pick.attempt().pulls().stream().anyMatch(lacking -> lacking.number() == number))
                .toList();
    }

    private String remarkOn(List<Integer> leftOut) {
        if (leftOut.isEmpty()) {
            return "";
        }
        var cause = pick.attempt().result() instanceof PickResult.Conflicted conflict
                ? " The joint pick conflicts in %s."
                        .formatted(
                                Phrases.files(conflict.paths(), conflict.paths().size()))
                : "";
        return "\n\nIt lacks %s.%s Ask for %s."
                .formatted(
                        Phrases.pulls(leftOut),
                        cause,
                        (leftOut.size() == 1 ? "that one" : "each") + " on its own pull request"
                                + (pull.isOpen() ? ", or close #%d and ask again".formatted(pull.number()) : ""));
    }

    private String adviceIfReverted() {
        var git = pick.pushTarget().git();
        var revert = pick.row()
                .commit()
                .flatMap(commit -> git.search()
                        .between(pick.source().head(), pick.pushTarget().onto(), history -> history.revertOf(commit)));
        return revert.isPresent() && pick.attempt().result() instanceof PickResult.Conflicted conflict
                ? " %s has reverted it, and the change now conflicts in %s.\n\n%s"
                        .formatted(
                                revert.get(),
                                Phrases.files(conflict.paths(), conflict.paths().size()),
                                pick.manualSteps().afterConflict())
                : "";
    }

    private List<Effect> unchanged(BackportStage stage, String predicate, String warning) {
        var leftOut = leftOut();
        return List.of(
                pick.proposed(pull.number(), stage, predicate + remarkOn(leftOut), warning, leftOut),
                pick.handOver(pull.number(), Optional.empty(), Optional.empty()));
    }
}
