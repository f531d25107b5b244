package dev.bowsprit.plugins.merge.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.github.Status.State;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.HeadChecks;
import dev.bowsprit.plugins.merge.evaluate.MergeReadiness;
import dev.bowsprit.plugins.merge.evaluate.Obstacle;
import dev.bowsprit.plugins.merge.evaluate.Obstacle.Kind;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.evaluate.TrialReadiness;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The {@code tide} status of a pull request. Scripts read these texts, so where Tide has one, it is Tide's. */
public record TideStatus(MergeReadiness readiness, QueuePosition position, PoolConfig config) {
    private static final String NOT_MERGEABLE = "Not mergeable. ";
    private static final String NEEDS_WORD =
            "Needs /lgtm, an approving review or /ok-to-test on this head from someone with write access.";
    private static final int MAX_BYTES = 140;
    private static final int MAX_LIST = 50;

    public Status on(PullRequestSummary pr) {
        return new Status(HeadChecks.OWN_CONTEXT, state(), fitted(description(pr.baseBranch())), config.linkOf(pr));
    }

    /** The status of a group in GitHub's merge queue. */
    public static Status onMergeGroup(State state, String description) {
        return Status.of(HeadChecks.OWN_CONTEXT, state, fitted(description));
    }

    private State state() {
        if (readiness.obstacles().isEmpty()) {
            return readiness.allowsMerge() ? State.SUCCESS : State.PENDING;
        }
        var first = readiness.obstacles().get(0).kind();
        return first.compareTo(Kind.BLOCKER) <= 0 || first == Kind.REFUSED ? State.ERROR : State.PENDING;
    }

    private String description(String branch) {
        if (readiness.allowsMerge() && readiness.queue() == MergeQueue.Place.INSIDE) {
            return "In GitHub's merge queue.";
        }
        if (readiness.allowsMerge()) {
            return readiness.despiteBlocked() ? "In merge pool (despite BLOCKED)." : "In merge pool.";
        }
        if (readiness.obstacles().isEmpty()) {
            return readiness.trial().map(this::amongTrials).orElseGet(() -> NOT_MERGEABLE + retesting());
        }
        boolean listsQueries = config.showsAllQueries() && readiness.query().isEmpty() && state() == State.PENDING;
        return NOT_MERGEABLE + (listsQueries ? reasonsOfAll(branch) : reason(readiness.obstacles()));
    }

    private String amongTrials(TrialReadiness trial) {
        if (position.trial().isPresent()) {
            return inTrial(position.trial().get());
        }
        var running = readiness.requiredJobs().contexts(TestState::isRunning);
        if (!running.isEmpty()) {
            return NOT_MERGEABLE + "Retesting: " + String.join(" ", running);
        }
        if (!trial.vouched()) {
            return NOT_MERGEABLE + NEEDS_WORD;
        }
        return (position.ahead() > 0 ? waiting() : "Waiting") + " for a trial.";
    }

    private String inTrial(QueuePosition.InTrial trial) {
        if (trial.hasPassed()) {
            return "Passed in " + trial.name() + ". Waiting for those ahead to merge.";
        }
        var contexts = Stream.concat(trial.awaited().stream(), readiness.requiredJobs().awaited().stream())
                .sorted()
                .toList();
        var full = "Testing in " + trial.name() + (contexts.isEmpty() ? "." : ": " + String.join(" ", contexts));
        return bytes(full) <= MAX_BYTES ? full : "Testing in " + trial.name() + ": " + contexts.size() + " checks";
    }

    private String retesting() {
        var contexts = readiness.requiredJobs().awaited();
        var jobs = String.join(" ", contexts);
        var full = position.ahead() > 0 ? waiting() + " to retest: " + jobs : "Retesting: " + jobs + batch();
        var brief =
                position.ahead() > 0 ? waiting() + " to retest." : "Retesting " + contexts.size() + " jobs." + batch();
        return bytes(NOT_MERGEABLE + full) <= MAX_BYTES ? full : brief;
    }

    private String waiting() {
        return "Waiting behind " + position.ahead() + (position.ahead() < QueuePosition.MAX_AHEAD ? "" : " or more");
    }

    private String batch() {
        return position.batch().isEmpty()
                ? ""
                : " (in a batch of " + position.batch().size() + ")";
    }

    private String reasonsOfAll(String branch) {
        var reasons = readiness.matches().stream()
                .filter(match -> match.query().admits(branch))
                .map(match ->
                        reason(match.unmet().stream().sorted(Obstacle.IN_ORDER).toList()))
                .distinct()
                .toList();
        return reasons.isEmpty() ? "No Tide query for branch " + branch + " found." : String.join(" OR ", reasons);
    }

    /** The first obstacle, with the others of its kind. */
    private static String reason(List<Obstacle> obstacles) {
        var kind = obstacles.get(0).kind();
        var subject = obstacles.get(0).subject();
        var all = obstacles.stream()
                .filter(other ->
                        other.kind() == kind || (kind.isCheck() && other.kind().isCheck()))
                .map(Obstacle::subject)
                .sorted(kind == Kind.BLOCKER ? Comparator.comparing(Integer::valueOf) : Comparator.naturalOrder())
                .toList();
        return switch (kind) {
            case CONFLICT -> "PR has a merge conflict.";
            case METHOD_LABELS -> "PR has conflicting merge method override labels";
            case CANNOT_REBASE -> "PR can't be rebased";
            case METHOD_DISALLOWED -> "Merge type \"" + subject + "\" disallowed by repo settings";
            case ERROR -> "Cannot be evaluated: " + subject;
            case MERGE_QUEUE -> UnmetConditions.NO_MERGE_QUEUE;
            case PROTECTED -> "Blocked by GitHub: see its branch protection, required reviews and rulesets.";
            case BLOCKER -> listed(all, "Merging is blocked by issue %s.", "Merging is blocked by issues %s.");
            case FROZEN -> UnmetConditions.frozen(obstacles.get(0));
            case DEPENDENCY -> "Depends on " + subject + ", which has not merged.";
            case BAD_DEPENDENCY -> "Depends on " + subject + ".";
            case BRANCH -> "Merging to branch " + subject + " is forbidden.";
            case AUTHOR -> "Must be by author " + subject + ".";
            case MILESTONE -> "Must be in milestone " + subject + ".";
            case LABEL_MISSING -> listed(all, "Needs %s label.", "Needs %s labels.");
            case LABEL_FORBIDDEN -> listed(all, "Should not have %s label.", "Should not have %s labels.");
            case RETRIES_SPENT ->
                listed(all, "Job %s has", "Jobs %s have") + " not succeeded. No automatic retests are left.";
            case CHECK_FAILED, CHECK_PENDING, CHECK_MISSING ->
                listed(all, "Job %s has", "Jobs %s have") + " not succeeded.";
            case REVIEW -> "PullRequest is missing sufficient approving GitHub review(s)";
            case CHANGES_REQUESTED -> listed(all, "%s has", "%s have") + " requested changes.";
            case BEHIND -> "Waiting for its turn to be updated with " + subject + ".";
            case NOT_UPDATED -> "Must be up to date, and could not be updated: " + subject;
            case DRAFT -> "PR is a draft.";
            case OUTDATED -> "Must be up to date with " + subject + ".";
            case WORKFLOW_HELD -> listed(all, "Workflow %s awaits", "Workflows %s await") + " approval.";
            case WORKFLOW_FAILED -> listed(all, "Workflow %s has", "Workflows %s have") + " not succeeded.";
            case SUITE -> listed(all, "%s has", "%s have") + " not finished.";
            case NEW_HEAD -> "Waiting for checks to start.";
            case UNVOUCHED -> NEEDS_WORD;
            case UNTRUSTED -> "Needs /ok-to-test before it can be retested.";
            case UNTESTABLE -> "Cannot be retested: " + subject;
            case UNCONFIRMED -> "Will be tried again: " + subject;
            case REFUSED -> "Refused: " + subject;
            case INCONCLUSIVE -> "Its trial gave no result: " + subject + ".";
            case EJECTED -> "Ejected: " + subject + ". Push a fix, or comment /requeue.";
        };
    }

    private static String listed(List<String> items, String one, String several) {
        var text = new StringBuilder(items.get(0));
        int shown = 1;
        while (shown < items.size() && text.length() + items.get(shown).length() <= MAX_LIST) {
            text.append(", ").append(items.get(shown++));
        }
        return (shown == 1 ? one : several).replace("%s", text);
    }

    /** GitHub refuses a description that has a four-byte character. */
    private static String fitted(String description) {
        var text = description
                .replaceAll("[^\\x{0}-\\x{FFFF}]", "?")
                .replaceAll("\\p{Cc}+", " ")
                .strip();
        if (bytes(text) <= MAX_BYTES) {
            return text;
        }
        int end = Math.min(text.length(), MAX_BYTES - 3);
        while (bytes(text.substring(0, end)) > MAX_BYTES - 3) {
            end--;
        }
        return text.substring(0, end) + "...";
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
