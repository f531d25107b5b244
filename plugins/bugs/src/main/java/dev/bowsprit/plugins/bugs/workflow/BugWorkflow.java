package dev.bowsprit.plugins.bugs.workflow;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.github.Event.Kind.BODY_EDITED;
import static dev.bowsprit.api.github.Event.Kind.CLOSED;
import static dev.bowsprit.api.github.Event.Kind.MERGED;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.REOPENED;
import static dev.bowsprit.api.github.Event.Kind.RETARGETED;
import static dev.bowsprit.api.github.Event.Kind.TITLE_EDITED;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Where;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.plugins.bugs.rules.BugLabels;
import dev.bowsprit.plugins.bugs.rules.BugReference;
import dev.bowsprit.plugins.bugs.rules.NoticeText;
import dev.bowsprit.plugins.bugs.rules.TrackerSetup;
import dev.bowsprit.plugins.bugs.tracker.TrackerConventions;
import dev.bowsprit.plugins.bugs.workflow.PullBugState.PendingCommand;
import dev.bowsprit.support.report.Bugs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands, rules and task that follow a pull request's bug, for one tracker. */
public record BugWorkflow(TrackerSetup setup) {
    public PluginSpec addTo(PluginSpec plugin) {
        var conventions = conventions();
        var changes = Trigger.when(OPENED, REOPENED, CLOSED, MERGED, RETARGETED, TITLE_EDITED, BODY_EDITED)
                .onPullRequests();
        var labels = Trigger.whenLabelChanges(label -> label.equals(BugPermission.OK_TO_TEST)
                        || conventions.waiverLabel().equals(Optional.of(label)))
                .onPullRequests();
        var confirmed = Stream.concat(conventions.grantingLabels().stream(), Stream.of(conventions.invalidLabel()))
                .toList();
        var refresh = conventions.command("refresh");
        return setup.addTo(plugin.setting(setup.branchConfig()).setting(setup.settings()))
                .command(asking(refresh, PendingCommand.Kind.REFRESH)
                        .help("Checks the bug again. After a merge, tries again to move it."))
                .command(asking(conventions.command("cc-qa"), PendingCommand.Kind.CC_QA)
                        .help("Checks the bug again, and asks its QA contact for a review."))
                .command(syntax(conventions.command("rules [branch]"))
                        .on(Where.PULL_REQUESTS)
                        .help("Shows the options in force on the base branch, or on another.")
                        .runs(this::showRules))
                .on(changes, (turn, event) -> new ReferenceChanges(turn, this).recall(event))
                .rule(changes.or(labels), turn -> new ReferenceChanges(turn, this).follow())
                .on(BugSignals.RECHECK, (turn, recheck) -> new ReferenceChanges(turn, this).recheck())
                .on(BugSignals.REPORTED, (turn, reported) -> new ResultWriter(turn, this).show(reported))
                .on(BugSignals.RELEASED, (turn, released) -> new ResultWriter(turn, this).show(released))
                .on(BugSignals.CLONED, (turn, cloned) -> new ResultWriter(turn, this).adopt(cloned))
                .ownsLabels((turn, label) -> new BugLabels(conventions).isSeverity(label))
                .blocks(conventions.invalidLabel())
                .confirms(context -> confirmed, new Rechecks(this)::beforeMerge)
                .task(task())
                .reports(Bugs.class, LastSeenBugs::new)
                .sweep(
                        "refresh",
                        setup.settings(),
                        settings -> settings.workflow().refreshEvery(),
                        new Rechecks(this)::sweep)
                .creates(conventions.invalidLabel(), "d73a4a", "The bug in the title breaks a rule of the base branch.")
                .explains(conventions.validLabel(), "The bug in the title meets the rules of the base branch.")
                .explains(
                        conventions.invalidLabel(),
                        "The bug in the title breaks a rule. Correct it, then `" + refresh + "`.");
    }

    public Command assignQa() {
        return asking(conventions().command("assign-qa"), PendingCommand.Kind.ASSIGN_QA)
                .help("An old name for `" + conventions().command("cc-qa") + "`. It assigns nobody.");
    }

    TrackerConventions conventions() {
        return setup.conventions();
    }

    Effect start(Duration delay, BugTask task) {
        return Effects.startAfter(delay, task(), task.queue(), task);
    }

    /** What the pull request says now. */
    BugReference referenceOf(Context context, PullRequestSummary pr) {
        return BugReference.of(pr, conventions(), new BugPermission(context, setup, pr).allowsChanges());
    }

    BugLabels labels() {
        return new BugLabels(conventions());
    }

    NoticeText text(Context context) {
        return new NoticeText(setup.tracker(context));
    }

    /** Whether a person, rather than any bot, put this label there. Nobody can vouch for a malformed key. */
    boolean isByHand(Turn turn, Label label) {
        return turn.labellingByHand(turn.item(), label)
                        .filter(labelling -> !labelling.actor().isApp())
                        .isPresent()
                && !setup.tracker(turn).hasMalformedKey(turn.item().title());
    }

    private Task<BugTask> task() {
        return Task.of("errand", BugTask.class, (context, task) -> new BugTaskRun(context, this, task).run())
                .onFailure((context, task, reason) ->
                        new BugTaskRun(context, this, task).say(text(context).gaveUp(task.bug(), reason)));
    }

    private Command asking(String usage, PendingCommand.Kind kind) {
        return syntax(usage).on(Where.PULL_REQUESTS).runs(call -> {
            new BugPermission(call, setup, call.pullRequest()).noteCommandOf(call.actor());
            new PullBugState(call.memory())
                    .await(new PendingCommand(
                            kind, call.actor(), call.post().url().toString()));
            return new ReferenceChanges(call, this).recheck();
        });
    }

    private List<Effect> showRules(Invocation call) {
        var named = call.arguments().text("branch");
        var branch = named.isEmpty() ? call.pullRequest().baseBranch() : named;
        return List.of(
                Effects.reply(setup.rules(call, branch).describe(conventions().name(), branch)));
    }
}
