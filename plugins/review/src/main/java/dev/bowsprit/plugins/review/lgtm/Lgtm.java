package dev.bowsprit.plugins.review.lgtm;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.assigned;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeAbsent;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Trigger.whenCommandsChange;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;
import static dev.bowsprit.api.Who.AUTHOR;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lets a reviewer vouch for the code that a pull request has now. */
public final class Lgtm implements Plugin {
    static final Label LGTM = Label.of("lgtm");

    private static final Who REVIEWERS =
            Who.of("collaborators (or, where OWNERS files alone decide, owners of a changed file)", Lgtm::isReviewer);

    private static final Command GIVE = syntax("/lgtm")
            .aliases("/lgtm no-issue")
            .on(OPEN_PULL_REQUESTS)
            .by(REVIEWERS)
            .help("Says that the present code looks good. The author cannot say so.")
            .runs(call -> give(call, call.post()));

    private static final Command WITHDRAW = syntax("/lgtm cancel [reason...]")
            .aliases("/remove-lgtm")
            .on(OPEN_PULL_REQUESTS)
            .by(AUTHOR.or(REVIEWERS))
            .help("Takes the `lgtm` label off.")
            .runs(call -> withdraw(call, call.post()));

    @Override
    public PluginSpec spec() {
        var lgtmCommands = whenCommandsChange("lgtm", "remove-lgtm").onPullRequests();
        var verdicts = when(Event.Kind.POSTED).and(Lgtm::isVerdict);
        return PluginSpec.named("lgtm", "Marks code as reviewed, until it changes.")
                .setting(LgtmSettings.SETTING)
                .setting(LgtmSettings.Own.SETTING)
                .command(GIVE)
                .command(WITHDRAW)
                .on(verdicts, Lgtm::followReview)
                .on(when(Event.Kind.PUSHED), Upkeep::followTrustedPush)
                .on(whenLabelChanges(LGTM::equals).onPullRequests(), Upkeep::followManualLabel)
                .rule(whenCodeChanges(), Upkeep::keepLabelTrue)
                .rule(lgtmCommands.or(verdicts), Upkeep::followConversation)
                .explains(LGTM, "The present code has been reviewed. A reviewer adds it by commenting `/lgtm`.");
    }

    private static List<Effect> give(Turn turn, Post post) {
        if (AUTHOR.includes(turn, post.author())) {
            return List.of(reply("You cannot `/lgtm` your own pull request. Ask a reviewer to."));
        }
        return switch (turn.coverageOf(post)) {
            case CURRENT_CODE -> grant(turn, post.author());
            case EARLIER_CODE ->
                List.of(reply("The code changed after your review, so I did not add `lgtm`. " + lookAgain(turn)));
            case UNKNOWN ->
                List.of(reply("I cannot tell whether your review came before or after the last change to the code, "
                        + "so I did not add `lgtm`. " + lookAgain(turn)));
        };
    }

    private static String lookAgain(Turn turn) {
        return "If %s looks good, comment `/lgtm` again."
                .formatted(turn.pullRequest().head());
    }

    private static List<Effect> grant(Turn turn, Login reviewer) {
        ReviewedCode.of(turn.pullRequest()).remember(turn);
        var effects = new ArrayList<>(assignment(turn, reviewer));
        effects.add(labelPresent(LGTM)
                .because(reviewer + " reviewed " + turn.pullRequest().head()));
        return effects;
    }

    private static List<Effect> withdraw(Turn turn, Post post) {
        var effects = new ArrayList<>(assignment(turn, post.author()));
        effects.addAll(Upkeep.removal(turn, "withdrawn by " + post.author()));
        effects.add(noticeAbsent(TreeRecord.NOTICE));
        return effects;
    }

    private static List<Effect> assignment(Turn turn, Login reviewer) {
        return AUTHOR.includes(turn, reviewer) || turn.owners().includesOutsiders()
                ? List.of()
                : List.of(assigned(reviewer));
    }

    private static List<Effect> followReview(Turn turn, Event event) {
        var review = event.post().orElseThrow();
        if (!turn.setting(LgtmSettings.SETTING).reviewActsAsLgtm() || !speaksByItsState(turn, review)) {
            return List.of();
        }
        if (!WITHDRAW.who().includes(turn, review.author())) {
            return List.of(reply("Thanks for the review. It leaves `lgtm` as it is, because that label is for %s."
                    .formatted(REVIEWERS.description())));
        }
        return approves(review) ? give(turn, review) : withdraw(turn, review);
    }

    private static boolean isVerdict(Event event) {
        var verdict = event.post().flatMap(Post::verdict).orElse(Post.Verdict.COMMENTED);
        return (verdict == Post.Verdict.APPROVED || verdict == Post.Verdict.CHANGES_REQUESTED)
                && event.subject().filter(OPEN_PULL_REQUESTS::includes).isPresent();
    }

    /** A command in a review overrules the review's state, and the reviews of bots say nothing. */
    private static boolean speaksByItsState(Turn turn, Post review) {
        return !review.author().isApp()
                && !turn.isBot(review.author())
                && turn.commandsIn(review.body()).stream()
                        .noneMatch(line ->
                                GIVE.match(line).or(() -> WITHDRAW.match(line)).isPresent());
    }

    /** Whether a post could have been the cause of the label. */
    static boolean asksForLabel(Turn turn, Post post) {
        boolean asks = (approves(post) && turn.setting(LgtmSettings.SETTING).reviewActsAsLgtm())
                || turn.commandsIn(post.body()).stream()
                        .anyMatch(line -> GIVE.match(line).isPresent());
        return asks && !AUTHOR.includes(turn, post.author()) && isReviewer(turn, post.author());
    }

    private static boolean approves(Post post) {
        return post.verdict().equals(Optional.of(Post.Verdict.APPROVED));
    }

    private static boolean isReviewer(Turn turn, Login login) {
        if (!turn.owners().includesOutsiders()) {
            return turn.repository().isCollaborator(login);
        }
        return turn.owners().of(turn.pullRequest().files().paths()).values().stream()
                .anyMatch(file ->
                        file.approvers().contains(login) || file.reviewers().contains(login));
    }
}
