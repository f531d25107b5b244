package dev.bowsprit.plugins.review.pickapproval;

import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeAbsent;
import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.plugins.review.pickapproval.CherryPickUnapproved.APPROVED;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.text.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Turns a release manager's approving review into the label, as soon as nothing stands in the way. A review does so
 * once, so a label that someone takes off stays off.
 */
public final class CherryPickApproved implements Plugin {
    private static final Notice WAITING = Notice.named("cherry-pick-approved");

    /** The id of the first review that is still to take effect. Without one, no event costs a read. */
    private static final String FIRST_PENDING_REVIEW = "first-unspent";

    private static final Trigger REVIEWS = when(Event.Kind.POSTED)
            .and(event -> event.post().filter(Post::isDecisiveReview).isPresent());

    @Override
    public PluginSpec spec() {
        var grants = whenLabelChanges(Set.of(PickApprovers.LGTM, PickApprovers.APPROVED, APPROVED)::contains);
        var lifts =
                whenLabelChanges(PickApprovers.BLOCKERS::contains).and(event -> event.kind() == Event.Kind.UNLABELED);
        var changes = whenCodeChanges().or(when(Event.Kind.CHECKED, Event.Kind.REVIEW_DISMISSED));
        return PluginSpec.named("cherry-pick-approved", "Lets release managers approve a backport with a review.")
                .needs(AppAccess.CHECK_EVENTS)
                .setting(PickApprovers.SETTING)
                .on(REVIEWS, CherryPickApproved::noteApproval)
                .rule(REVIEWS.or(grants).or(lifts).or(changes).onPullRequests(), CherryPickApproved::grantIfReady)
                .differsFromProw((turn, label) -> label.theirs()
                        && turn.memory().get(FIRST_PENDING_REVIEW, Long.class).isPresent())
                .explains(APPROVED, "A release manager has agreed to this change, with an approving review.");
    }

    private static List<Effect> noteApproval(Turn turn, Event event) {
        var review = event.post().orElseThrow();
        var applies = PickApprovers.of(turn)
                .filter(entry -> review.hasVerdict(Post.Verdict.APPROVED)
                        && entry.approvers().contains(review.author()))
                .filter(entry -> entry.branches().include(turn.pullRequest().baseBranch()));
        if (applies.isEmpty()) {
            return List.of();
        }
        if (turn.coverageOf(review) != Turn.Coverage.CURRENT_CODE) {
            return List.of(reply("Your review is not of the present code, so I did not add `" + APPROVED
                    + "`. If it is still right, approve again."));
        }
        long first = turn.memory().get(FIRST_PENDING_REVIEW, Long.class).orElse(Long.MAX_VALUE);
        turn.memory().put(FIRST_PENDING_REVIEW, Math.min(first, review.id()));
        return List.of();
    }

    private static List<Effect> grantIfReady(Turn turn) {
        var first = turn.memory().get(FIRST_PENDING_REVIEW, Long.class);
        if (first.isEmpty()) {
            return List.of();
        }
        var pr = turn.pullRequest();
        var entry = PickApprovers.of(turn).filter(found -> pr.isOpen() && !pr.has(APPROVED));
        var approver = entry.flatMap(found -> currentApprover(turn, found, first.get()));
        if (approver.isEmpty()) {
            turn.memory().remove(FIRST_PENDING_REVIEW);
            return List.of(noticeAbsent(WAITING));
        }
        var obstacles = entry.orElseThrow().obstacles(pr);
        if (!obstacles.isEmpty()) {
            var promise = approver.get() + " has approved. I will add `" + APPROVED + "` once these are mended:";
            return List.of(noticeShown(WAITING, Markdown.bullets(promise, obstacles)));
        }
        turn.memory().remove(FIRST_PENDING_REVIEW);
        return List.of(
                labelPresent(APPROVED).because("approved by " + approver.get()),
                labelAbsent(CherryPickUnapproved.BLOCKER.label()),
                noticeAbsent(WAITING));
    }

    private static Optional<Login> currentApprover(Turn turn, PickApprovers entry, long firstReview) {
        var latest = new TreeMap<Login, Post>();
        turn.item().posts().stream()
                .filter(post -> post.isDecisiveReview() && entry.approvers().contains(post.author()))
                .forEach(review -> latest.put(review.author(), review));
        return latest.values().stream()
                .filter(review -> review.hasVerdict(Post.Verdict.APPROVED) && review.id() >= firstReview)
                .filter(review -> turn.coverageOf(review) == Turn.Coverage.CURRENT_CODE)
                .map(Post::author)
                .findFirst();
    }
}
