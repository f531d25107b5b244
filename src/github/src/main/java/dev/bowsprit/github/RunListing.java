package dev.bowsprit.github;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.WorkflowRun;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.github.GHRepository;
import org.kohsuke.github.GHWorkflowRun;
import org.kohsuke.github.GHWorkflowRun.Conclusion;
import org.kohsuke.github.GHWorkflowRun.Status;

/** A workflow run, as a listing shows it. */
record RunListing(
        long id,
        long workflowId,
        String name,
        int attempt,
        WorkflowRun.State state,
        String event,
        String headBranch,
        Optional<RepoName> headRepository)
        implements WorkflowRun {

    static WorkflowRun of(GHWorkflowRun run) {
        return new RunListing(
                run.getId(),
                run.getWorkflowId(),
                Objects.requireNonNullElse(run.getName(), ""),
                Math.toIntExact(run.getRunAttempt()),
                stateOf(run.getStatus(), run.getConclusion()),
                String.valueOf(run.getEvent()).toLowerCase(Locale.ROOT),
                Objects.requireNonNullElse(run.getHeadBranch(), ""),
                Optional.ofNullable(run.getHeadRepository())
                        .map(GHRepository::getFullName)
                        .map(RepoName::of));
    }

    /** GitHub calls a run that awaits approval completed. */
    private static WorkflowRun.State stateOf(Status status, @Nullable Conclusion conclusion) {
        if (status == Status.ACTION_REQUIRED || conclusion == Conclusion.ACTION_REQUIRED) {
            return WorkflowRun.State.AWAITING_APPROVAL;
        }
        if (status != Status.COMPLETED) {
            return WorkflowRun.State.RUNNING;
        }
        return conclusion == Conclusion.SUCCESS || conclusion == Conclusion.SKIPPED
                ? WorkflowRun.State.PASSED
                : WorkflowRun.State.FAILED;
    }
}
