package dev.bowsprit.api.github;

import java.util.Optional;

/** One run of a GitHub Actions workflow, at its latest attempt. */
public interface WorkflowRun {
    enum State {
        AWAITING_APPROVAL,
        RUNNING,
        /** Succeeded or was skipped. */
        PASSED,
        /** Ended in any other way, such as being cancelled. */
        FAILED
    }

    long id();

    long workflowId();

    String name();

    int attempt();

    State state();

    /** What started it, such as {@code pull_request}. */
    String event();

    String headBranch();

    Optional<RepoName> headRepository();
}
