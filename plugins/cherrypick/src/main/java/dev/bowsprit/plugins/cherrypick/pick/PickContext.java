package dev.bowsprit.plugins.cherrypick.pick;

import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Proposal;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.git.pick.Resolution;
import dev.bowsprit.plugins.cherrypick.conflict.ManualSteps;
import dev.bowsprit.plugins.cherrypick.conflict.MarkerHold;
import dev.bowsprit.plugins.cherrypick.conflict.SettledPlaces;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import dev.bowsprit.plugins.cherrypick.model.PickSummary;
import dev.bowsprit.support.review.CarriedReview;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a {@link PickTask}: the backport as it was stored when the run began, and where it is pushed to. */
final class PickContext {
    private final TaskContext context;
    private final PullRequest source;
    private final List<PullRequest> others;
    private final Backport row;
    private final PushTarget pushTarget;
    private final Picker picker;
    private @Nullable PullChange own;
    private @Nullable PickAttempt attempt;
    private @Nullable String warning;

    PickContext(
            TaskContext context, PullRequest source, List<PullRequest> others, Backport row, PushTarget pushTarget) {
        this.context = context;
        this.source = source;
        this.others = others;
        this.row = row;
        this.pushTarget = pushTarget;
        this.picker = new Picker(context, pushTarget.git(), row.target(), pushTarget.onto(), pushTarget.committer());
    }

    TaskContext context() {
        return context;
    }

    PullRequest source() {
        return source;
    }

    Backport row() {
        return row;
    }

    PushTarget pushTarget() {
        return pushTarget;
    }

    String target() {
        return row.target();
    }

    CherryPickSettings settings() {
        return CherryPickSettings.of(context);
    }

    /** False once the request has been withdrawn, repeated or overtaken by a merge. */
    boolean isStillWanted() {
        return rowNow().filter(now -> now.stage().wantsPick()
                        && now.request().isSameAskingAs(row.request())
                        && now.mergedBefore().equals(row.mergedBefore()))
                .isPresent();
    }

    /** A pull request that was just opened, and the tip of its branch. */
    record Opened(int pull, String head) {}

    /** Pushes the commit and opens its pull request, unless the request is withdrawn in between. */
    Optional<Opened> open(Destination.Free free, String commit, Proposal proposal) {
        DryPicks.note(this);
        var head = pushTarget.push(free.branch(), commit, free.lease());
        if (rowNow().filter(now -> now.stage().isWithdrawn()).isPresent()) {
            pushTarget.delete(free.branch(), head);
            return Optional.empty();
        }
        return Optional.of(new Opened(pushTarget.open(proposal), head));
    }

    private Optional<Backport> rowNow() {
        return Backport.in(context.memoryOf(source.number()), target());
    }

    /** Picks when first asked. */
    PickAttempt attempt() {
        if (attempt == null) {
            attempt = picker.pick(own(), others);
        }
        return attempt;
    }

    Optional<Resolution> resolve() {
        return picker.resolve(attempt());
    }

    PickSummary summary(Optional<Resolution> resolution) {
        return picker.summary(own(), others, attempt(), resolution);
    }

    private PullChange own() {
        if (own == null) {
            var landed = landed();
            var message = Markdown.paragraphs(
                    BackportFormat.title(source, row.request()),
                    row.request().reason().orElse(""));
            own = row.request().reverts()
                    ? new PullChange(
                            source, pushTarget.git().reverted(landed.change(), message, pushTarget.committer()))
                    : landed;
        }
        return own;
    }

    private PullChange landed() {
        return PullChange.landed(context, pushTarget.git(), source);
    }

    /** Says which of the picked changes have been reverted where they landed. Empty if none has. */
    String warning() {
        if (warning == null) {
            warning = attempt().picked().stream()
                    .filter(picked -> !row.request().reverts())
                    .flatMap(picked ->
                            picked.revert(pushTarget.git()).map(commit -> warningOf(picked.pull(), commit)).stream())
                    .collect(Collectors.joining(" "));
        }
        return warning;
    }

    private String warningOf(PullRequest pull, String revert) {
        var by = context.repository().mergedPullRequestsOf(List.of(revert)).values().stream()
                .map(reverting -> "#" + reverting.number() + " (" + revert + ")")
                .findFirst();
        return "**#%s has been reverted** on %s, by %s."
                .formatted(pull.number(), code(pull.baseBranch()), by.orElse(revert));
    }

    /** The last words of the description notify the people behind the backport. */
    Proposal proposal(String branch, boolean isNetChange, Optional<Resolution> resolution) {
        var request = row.request();
        boolean namesAuthor = !source.author().equals(request.requester()) && !context.isBot(source.author());
        var credits = "Asked for by %s.".formatted(request.requester().mention())
                + (namesAuthor
                        ? " The original is by %s.".formatted(source.author().mention())
                        : "")
                + (isNetChange ? " The commits did not apply one by one, so this is their net change." : "");
        var body = Markdown.paragraphs(
                BackportFormat.body(
                        source, attempt().pulls(), request, settings().assignsRequester()),
                request.reason()
                        .map(words -> "Reason: " + Markdown.plain(words))
                        .orElse(""),
                passedOver(),
                warning(),
                resolution.map(SettledPlaces::list).orElse(""),
                credits);
        return Proposal.of(pushTarget.remote().name(), branch, target())
                .described(BackportFormat.title(source, request), body);
    }

    private String passedOver() {
        var picked = attempt().pulls().stream().map(PullRequest::number).toList();
        var present = Stream.concat(Stream.of(source), others.stream())
                .map(PullRequest::number)
                .filter(number -> !picked.contains(number))
                .toList();
        return present.isEmpty() ? "" : "%s has %s already.".formatted(code(target()), Phrases.pulls(present));
    }

    ManualSteps manualSteps() {
        var git = pushTarget.git();
        var request = row.request();
        var changes = request.reverts()
                ? List.of(landed().change())
                : attempt().picked().stream().map(PullChange::change).toList();
        return new ManualSteps(
                context.actions().remote().url(),
                source,
                request,
                changes.stream().map(Changeset::tip).toList(),
                request.reverts()
                        ? git.commandsToRevert(changes.get(0), pushTarget.onto())
                        : git.commandsToPick(changes, pushTarget.onto()),
                BackportFormat.bodyByHand(source, attempt().pulls(), request),
                settings().signOff());
    }

    /** Only a clean pick of the source alone, with the very same patch, is what its reviewers saw. */
    Optional<Effect> carriedReview(int pull, String head) {
        if (!settings().carryReview()
                || row.request().reverts()
                || !attempt().picked().equals(List.of(own()))
                || !(attempt().result() instanceof PickResult.Picked picked)) {
            return Optional.empty();
        }
        var git = pushTarget.git();
        if (!git.treeOf(head).equals(picked.tree())) {
            return Optional.empty();
        }
        var patch = git.search()
                .fingerprint(git.proposed(picked.commit(), pushTarget.onto()), List.of())
                .patch();
        return patch.filter(id -> patch.equals(own().fingerprint(git).patch()))
                .map(id -> Effects.announce(
                        CarriedReview.TOPIC, new CarriedReview(source.number(), pull, head, target())));
    }

    <T> Effect report(Signal<T> signal, T message) {
        return Effects.send(signal, source.ref(), message);
    }

    /** @param predicate ends a sentence about the pull request */
    Effect proposed(int pull, BackportStage stage, String predicate, String warning, List<Integer> leftOut) {
        var proposed = new PickSignals.Proposed(
                target(),
                pull,
                stage,
                "The %s, #%d, %s".formatted(row.request().subject(), pull, predicate),
                Optional.of(warning).filter(text -> !text.isEmpty()),
                Optional.of(pushTarget.onto()).filter(tip -> stage == BackportStage.OPEN),
                leftOut,
                Optional.of(row.request()));
        return report(PickSignals.PROPOSED, proposed);
    }

    /** @param description replaces that of a pull request which now carries other changes than before */
    Effect handOver(int pull, Optional<MarkerHold> conflicts, Optional<String> description) {
        var kinds = BackportFormat.kindsOf(
                Stream.concat(Stream.of(source), others.stream()).toList());
        var labels = row.request().reverts()
                ? List.<Label>of()
                : Stream.concat(settings().labels().stream(), kinds.stream()).toList();
        var handover = new PickSignals.Handover(source.number(), row.request(), labels, conflicts, description);
        return Effects.send(PickSignals.HANDOVER, source.ref().repo().item(pull), handover);
    }
}
