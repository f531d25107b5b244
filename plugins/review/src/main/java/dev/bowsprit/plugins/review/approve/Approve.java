package dev.bowsprit.plugins.review.approve;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Trigger.whenCommandsChange;
import static dev.bowsprit.api.Trigger.whenLabelChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Topic;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.rebase.SameChange;
import dev.bowsprit.support.report.Approvals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Marks a pull request as approved while every file that it changes has its owners' approval.
 *
 * <p>Commands change nothing themselves. One rule replays the conversation, asks who owns each file, and sets the label
 * and the comment. It runs when the code, the votes or a team change, when git has compared a rebase, and before a merge.
 */
public final class Approve implements Plugin {
    private static final Who APPROVERS = Who.judgedByPlugin("approvers of the changed files");
    static final Label APPROVED = Label.of("approved");

    private static final int MAX_QUOTED = 10;
    private static final Trigger COMMANDS = whenCommandsChange("approve", "remove-approve", "lgtm");
    private static final Trigger REVIEWS = when(Event.Kind.POSTED)
            .and(event -> event.post().filter(Post::isDecisiveReview).isPresent())
            .or(when(Event.Kind.REVIEW_DISMISSED));
    private static final Trigger REWRITES = when(Event.Kind.POST_EDITED, Event.Kind.POST_DELETED);

    @Override
    public PluginSpec spec() {
        var plugin = PluginSpec.named("approve", "Collects the approvals that OWNERS files or CODEOWNERS ask for.")
                .recommended()
                .firstSettings(ApproveSettings.Own.SETTING, project -> project.settings("owners", """
                        # Approvers come from OWNERS files, or else from CODEOWNERS.
                        unowned: writers # where they name nobody, any writer but the author can approve
                        """))
                .setting(ApproveSettings.SETTING)
                .setting(ApproveSettings.Own.SETTING)
                .command(syntax("/approve [remark...]")
                        .on(OPEN_PULL_REQUESTS)
                        .by(APPROVERS)
                        .help("Approves the changed files that you own.")
                        .runs(Approve::leaveToTheRule))
                .command(syntax("/approve no-issue")
                        .on(OPEN_PULL_REQUESTS)
                        .by(APPROVERS)
                        .help("Approves, and waives the need for a linked issue.")
                        .runs(Approve::leaveToTheRule))
                .command(syntax("/approve cancel [reason...]")
                        .aliases("/remove-approve")
                        .on(OPEN_PULL_REQUESTS)
                        .by(APPROVERS)
                        .help("Withdraws your own approval.")
                        .runs(Approve::leaveToTheRule))
                .command(syntax("/approve files [pattern...]")
                        .on(OPEN_PULL_REQUESTS)
                        .by(APPROVERS)
                        .help("With `by_file`, approves only those of your files that match a CODEOWNERS pattern.")
                        .runs(Approve::checkPatterns))
                .command(syntax("/approve cancel files [pattern...]")
                        .aliases("/remove-approve files")
                        .on(OPEN_PULL_REQUESTS)
                        .by(APPROVERS)
                        .help("With `by_file`, takes the matching files out of your approval.")
                        .runs(Approve::checkPatterns))
                .on(REWRITES.onPullRequests(), ApprovalHistory::keepErasedWithdrawal)
                .on(when(Event.Kind.BODY_EDITED).onPullRequests(), Approve::followDescription)
                .on(whenLabelChanges(APPROVED::equals).onPullRequests(), Approve::followManualLabel)
                .rule(whenCodeChanges().or(COMMANDS).or(REVIEWS).onPullRequests(), Approve::showDecision)
                .confirms(APPROVED, Approve::confirm)
                .on(REWRITES.onPullRequests(), ProwsApproval::noteRewrite)
                .differsFromProw(ProwsApproval::differs)
                .differsFromProw(Compared.Section.EVERYWHERE, ProwsApproval::overlooksAnOldPath)
                .on(Topic.TEAMS_CHANGED, TeamWatch::signalOutdated)
                .on(TeamWatch.CHANGED, (turn, organization) -> showDecision(turn))
                .on(
                        when(Event.Kind.CLOSED, Event.Kind.MERGED).onPullRequests(),
                        (turn, closing) -> TeamWatch.forgetIfClosed(
                                turn, closing.subject().orElseThrow().ref().number()))
                .provides(Approvals.class, task -> new LastDecisions(task.environment()))
                .reports(Approvals.class, LastDecisions::new)
                .panel("Approval", LastDecisions::rows)
                .explains(APPROVED, "Owners comment `/approve`, until every changed file has an owner's approval.");
        return SameChange.addTo(CarriedApprovals.addTo(plugin, Approve::showDecision), Approve::showDecision);
    }

    /** The rule reads the whole conversation, so the order in which commands arrive does not matter. */
    private static List<Effect> leaveToTheRule(Invocation call) {
        return call.post().kind() == Post.Kind.DESCRIPTION
                ? List.of(reply("Approval commands do not count in the description. Write yours in a comment."))
                : List.of();
    }

    private static List<Effect> checkPatterns(Invocation call) {
        if (call.post().kind() == Post.Kind.DESCRIPTION
                || !call.setting(ApproveSettings.Own.SETTING).byFile()) {
            return leaveToTheRule(call);
        }
        var patterns = FilePatterns.wordsOf(call.arguments().text("pattern"));
        if (patterns.isEmpty()) {
            return List.of(reply(
                    "The pattern is missing. Say which files you mean after `files`, such as `docs/` or `*.md`."));
        }
        var owners = call.owners().of(call.pullRequest().files().paths());
        var owned = new ApprovalRights(call, owners, Set.of(call.actor())).pathsOf(call.actor());
        var idle = patterns.stream()
                .distinct()
                .filter(pattern -> owned.stream().noneMatch(FilePatterns.matching(List.of(pattern))))
                .toList();
        var named = Markdown.series(idle.stream().limit(MAX_QUOTED).map(Markdown::code), idle.size(), "or");
        return idle.isEmpty()
                ? List.of()
                : List.of(reply("No changed file that you can approve matches " + named + "."));
    }

    private static List<Effect> showDecision(Turn turn) {
        return showDecision(turn, Turn::owners, new SameChange(turn));
    }

    private static List<Effect> confirm(Turn turn) {
        var sameChange = new SameChange(turn);
        var effects = showDecision(turn, merging -> merging.owners().afresh(), sameChange);
        sameChange.requireAnswers();
        return effects;
    }

    /** While git compares a rebase, the label is not added, and goes only if no answer could keep it. */
    private static List<Effect> showDecision(Turn turn, Function<Turn, Owners> source, SameChange sameChange) {
        if (!turn.item().isOpen()) {
            return TeamWatch.forgetIfClosed(turn, turn.item().number());
        }
        CarriedApprovals.followOwnUpdate(turn, sameChange);
        if (sameChange.isWaiting()) {
            return sameChange.tasks();
        }
        var owners = source.apply(turn);
        var decision = new ApprovalDecision(turn, owners, new ApprovalExpiry(turn, sameChange, false));
        TeamWatch.remember(turn, owners);
        if (sameChange.isWaiting()) {
            var effects = new ArrayList<>(sameChange.tasks());
            if (!new ApprovalDecision(turn, owners, new ApprovalExpiry(turn, sameChange, true)).isApproved()) {
                effects.add(labelAbsent(APPROVED).because("approvals are missing, whatever the push has changed"));
            }
            return effects;
        }
        var label = decision.isApproved() ? labelPresent(APPROVED) : labelAbsent(APPROVED);
        var summary = new ApprovalComment(decision, turn);
        LastDecisions.store(turn, decision, summary.reason());
        var teams = decision.teamsReliedOn().entrySet().stream()
                .map(given -> " " + given.getKey() + " approved as a member of "
                        + String.join(" and ", given.getValue()) + ".")
                .collect(Collectors.joining());
        return List.of(label.because(summary.reason() + teams), noticeShown(ApprovalComment.NOTICE, summary.text()));
    }

    private static List<Effect> followDescription(Turn turn, Event edit) {
        return turn.setting(ApproveSettings.SETTING).issueRequired() ? showDecision(turn) : List.of();
    }

    private static List<Effect> followManualLabel(Turn turn, Event labelling) {
        return turn.isBot(labelling.actor()) ? List.of() : showDecision(turn);
    }
}
