package dev.bowsprit.plugins.merge.status;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.MergeReadiness;
import dev.bowsprit.plugins.merge.evaluate.Obstacle;
import dev.bowsprit.plugins.merge.evaluate.TrialReadiness;
import dev.bowsprit.support.report.Approvals;
import dev.bowsprit.support.report.Pools.Condition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each condition that a pull request does not meet, who can clear it, and how. */
public record UnmetConditions(Turn context, MergeReadiness readiness) {
    static final String NO_MERGE_QUEUE = "The branch has begun to require GitHub's merge queue.";

    private static final String AUTHOR = "The author";
    private static final String MAINTAINER = "A maintainer";
    private static final String OPERATOR = "Whoever runs Bowsprit";
    private static final String OPERATOR_OR_AUTHOR = OPERATOR + ", or the author if it is in this change";
    private static final String TRUSTED = "A trusted user";
    private static final String NOBODY = "Nobody needs to";
    private static final String REBASE = "Run `git rebase` onto the base branch, then `git push --force-with-lease`.";
    private static final int MAX_CONDITIONS = 200;

    public List<Condition> all() {
        var awaited = readiness.requiredJobs().awaited().stream()
                .map(job -> new Condition(
                                job + " has yet to pass on the tip of the base branch.",
                                NOBODY,
                                "The pool runs it once nothing else is in the way.")
                        .restrictedIf(isHidden(job)));
        var obstacles =
                readiness.obstacles().stream().map(obstacle -> of(obstacle).restrictedIf(namesHiddenJob(obstacle)));
        var trial = readiness.trial().stream()
                .filter(any -> readiness.awaitsTrial())
                .map(UnmetConditions::of);
        var queued = Stream.of(new Condition(
                        "It is in GitHub's merge queue.", NOBODY, "GitHub merges it once its group has passed."))
                .filter(any -> readiness.allowsMerge() && readiness.queue() == MergeQueue.Place.INSIDE);
        return Stream.of(obstacles, trial, awaited, queued)
                .flatMap(Function.identity())
                .limit(MAX_CONDITIONS)
                .toList();
    }

    /** The end comes first, since a status may be cut short. */
    static String frozen(Obstacle freeze) {
        var reason = freeze.subjects().get(1);
        return "Frozen until "
                + PoolComments.TIME.format(Instant.parse(freeze.subjects().get(0)))
                + (reason.isEmpty() ? "." : ": " + reason);
    }

    private static Condition of(TrialReadiness trial) {
        return trial.vouched()
                ? new Condition("It has yet to pass as it would land.", NOBODY, "The pool tests it in a trial.")
                : unvouchedFor("A trial");
    }

    private static Condition unvouchedFor(String test) {
        return new Condition(
                test + " would run its code with the repository's secrets, and no writer has vouched for this head.",
                "Someone with write access",
                "Read the code. Then approve it in a review, or comment `/lgtm` or `/ok-to-test`.");
    }

    private boolean namesHiddenJob(Obstacle obstacle) {
        var it = obstacle.subject();
        return switch (obstacle.kind()) {
            case RETRIES_SPENT, CHECK_FAILED, CHECK_PENDING, CHECK_MISSING -> isHidden(it);
            case ERROR, UNTESTABLE, UNCONFIRMED, REFUSED, INCONCLUSIVE, EJECTED ->
                readiness.jobs().stream()
                        .anyMatch(job -> job.hidden() && (it.contains(job.name()) || it.contains(job.context())));
            default -> false;
        };
    }

    private boolean isHidden(String check) {
        return readiness.jobs().stream()
                .anyMatch(job -> job.hidden() && job.context().equalsIgnoreCase(check));
    }

    private Condition of(Obstacle obstacle) {
        var it = obstacle.subject();
        return switch (obstacle.kind()) {
            case CONFLICT -> new Condition("It conflicts with the base branch.", AUTHOR, REBASE);
            case METHOD_LABELS ->
                forMaintainer(
                        "Its labels ask for several merge methods.",
                        "Keep only one of the labels that `tide.merge_label`, `squash_label` and `rebase_label` name.");
            case CANNOT_REBASE -> new Condition("GitHub cannot rebase it.", AUTHOR, REBASE);
            case METHOD_DISALLOWED ->
                forMaintainer(
                        "The repository does not allow the method " + it + ".",
                        "Allow it under Settings, General, Pull Requests, or name another in `tide.merge_method`.");
            case ERROR ->
                new Condition(
                        "It cannot be evaluated: " + it,
                        OPERATOR_OR_AUTHOR,
                        "Correct the cause. `bowsprit check-config` and `bowsprit doctor` find such faults.");
            case MERGE_QUEUE -> new Condition(NO_MERGE_QUEUE, NOBODY, "The pool adds it to that queue.");
            case PROTECTED ->
                forMaintainer(
                        "Branch protection or a ruleset blocks it.",
                        "Supply what GitHub's merge box asks for, or change the rule under Settings, Branches or Rules.");
            case BLOCKER ->
                forMaintainer(
                        "Issue " + it + " blocks the branch.",
                        "Close #" + it + ", or remove the label that `tide.blocker_label` names.");
            case FROZEN ->
                new Condition(
                        frozen(obstacle),
                        NOBODY,
                        PoolConfig.of(context)
                                .extensions()
                                .blockerExemptLabel()
                                .map(label -> "Wait for the end, or have a maintainer add the label "
                                        + Markdown.code(label.toString()) + ".")
                                .orElse("Wait for the end, or have `freezes` changed under `bowsprit.tide`."));
            case DEPENDENCY ->
                new Condition(
                        "It depends on " + it + ", which has not merged.",
                        AUTHOR,
                        "Get " + it + " merged, or remove its `Depends-On` line from the description.");
            case BAD_DEPENDENCY ->
                new Condition(
                        "It depends on " + it + ".",
                        AUTHOR,
                        "Correct or remove the `Depends-On` line in the description.");
            case BRANCH ->
                new Condition(
                        "No query allows merging into " + it + ".",
                        AUTHOR,
                        "Choose another base with Edit, or have `includedBranches` or `excludedBranches` changed in `tide.queries`.");
            case AUTHOR ->
                new Condition(
                        "Only pull requests by " + it + " merge here.",
                        OPERATOR,
                        "Add a query without `author` to `tide.queries`.");
            case MILESTONE ->
                forMaintainer(
                        "It is not in the milestone " + it + ".",
                        "Set it on GitHub, or with " + Markdown.code("/milestone " + it) + " if that plugin is on.");
            case LABEL_MISSING ->
                ofLabel(
                        obstacle,
                        "It needs the label " + it + ".",
                        "Add it on GitHub, or have it taken out of `labels` in `tide.queries`.");
            case LABEL_FORBIDDEN ->
                ofLabel(
                        obstacle,
                        "It has the label " + it + ".",
                        "Remove it on GitHub, or have it taken out of `missingLabels` in `tide.queries`.");
            case RETRIES_SPENT -> failed(it, it + " has failed, and so have its automatic retests.");
            case CHECK_FAILED -> failed(it, it + " has failed.");
            case CHECK_PENDING, SUITE -> new Condition(it + " has not finished.", NOBODY, "Wait for it.");
            case WORKFLOW_HELD ->
                forMaintainer(
                        "The workflow " + it + " awaits approval, and has not run.",
                        "Press \"Approve workflows to run\" on GitHub, or comment `/ok-to-test` where `trigger_github_workflows` is on.");
            case WORKFLOW_FAILED -> failed(it, "The workflow " + it + " failed to start or to finish.");
            case NEW_HEAD ->
                new Condition("It is so new that its checks may not have started.", NOBODY, "Wait a few seconds.");
            case CHECK_MISSING -> new Condition(it + " is required and has not reported.", TRUSTED, start(it));
            case CHANGES_REQUESTED ->
                new Condition(
                        it + " has requested changes.",
                        "That reviewer, or a maintainer",
                        "Approve it in a review, or press \"Dismiss review\"; `changes_requested_blocks` asks for that.");
            case BEHIND ->
                new Condition(
                        "GitHub demands that it be up to date with " + it + ".",
                        NOBODY,
                        "The pool updates the branch when it is first in line.");
            case NOT_UPDATED ->
                new Condition("GitHub demands an up-to-date branch, and refused to update it: " + it, AUTHOR, REBASE);
            case REVIEW ->
                new Condition(
                        "It lacks an approving review on GitHub.",
                        "A reviewer",
                        "Choose Approve under Review changes; `reviewApprovedRequired` in `tide.queries` asks for that.");
            case DRAFT -> new Condition("It is a draft.", AUTHOR, "Press \"Ready for review\".");
            case OUTDATED ->
                new Condition(
                        "It lacks changes that " + it + " has.",
                        AUTHOR,
                        "Press \"Update branch\", or run `git rebase`; `require_up_to_date` asks for that.");
            case UNVOUCHED -> unvouchedFor("GitHub's merge queue");
            case UNTRUSTED -> new Condition("Its code may not be run yet.", TRUSTED, "Comment `/ok-to-test`.");
            case UNTESTABLE ->
                new Condition(
                        "It cannot be retested: " + it,
                        OPERATOR,
                        "Correct the job or `--job-runner`; `bowsprit check-config` checks jobs.");
            case UNCONFIRMED -> new Condition("The last attempt was put off: " + it, NOBODY, "The pool tries again.");
            case REFUSED ->
                forMaintainer(
                        "The merge was refused: " + it,
                        "Meet that demand, or change the rule under Settings, Branches or Rules. The pool tries again.");
            case INCONCLUSIVE ->
                forMaintainer(
                        "Its trial gave no result: " + it + ".",
                        "Have CI report on trials, or adjust `test_on`, `test_contexts` or `test_timeout`. The pool tries again.");
            case EJECTED ->
                new Condition(
                        "It was ejected: " + it + ".",
                        AUTHOR + ", or someone with write access",
                        "Push a fix, or comment `/requeue`.");
        };
    }

    private static Condition forMaintainer(String problem, String remedy) {
        return new Condition(problem, MAINTAINER, remedy);
    }

    private Condition ofLabel(Obstacle obstacle, String problem, String byHand) {
        var labels = obstacle.subjects().stream().map(Label::of).toList();
        var meanings = labels.stream()
                .flatMap(label -> context.meaningOf(label).stream())
                .toList();
        if (meanings.isEmpty()) {
            return forMaintainer(problem, byHand);
        }
        var who = switch (labels.get(0).key()) {
            case "lgtm" -> "A reviewer";
            case "approved" -> "An owner of the changed files";
            case "do-not-merge/hold" -> "Whoever holds it, the author or a trusted user";
            case "needs-ok-to-test" -> TRUSTED;
            case "do-not-merge/blocked-paths", "do-not-merge/cherry-pick-not-approved" -> MAINTAINER;
            default -> obstacle.kind() == Obstacle.Kind.LABEL_FORBIDDEN ? AUTHOR : MAINTAINER;
        };
        var shortfall = labels.contains(Label.of("approved")) ? approvalShortfall() : "";
        return new Condition(problem, who, shortfall + String.join(" ", meanings));
    }

    /** Says more only where one approval by a named owner is not what it takes. */
    private String approvalShortfall() {
        return context.service(Approvals.class)
                .flatMap(approvals -> approvals.of(context.item().ref()))
                .filter(last ->
                        last.areas().stream().anyMatch(area -> area.left().isPresent()))
                .map(last -> last.reason() + " ")
                .orElse("");
    }

    private Condition failed(String check, String problem) {
        var rerun = commandFor(check).map(command -> "comment " + command).orElse("press Re-run on the check's page");
        return new Condition(problem, AUTHOR, "Push a fix, or " + rerun + ".");
    }

    private String start(String check) {
        return commandFor(check)
                .map(command -> "Comment " + command + ".")
                .orElse(
                        "Start it in your CI. If it is gone, take it out of the branch's required checks on GitHub, or out of `tide.context_options`.");
    }

    private Optional<String> commandFor(String check) {
        return readiness.jobs().stream()
                .filter(job -> job.context().equalsIgnoreCase(check))
                .findFirst()
                .map(job -> Markdown.code(job.rerunCommand()));
    }
}
