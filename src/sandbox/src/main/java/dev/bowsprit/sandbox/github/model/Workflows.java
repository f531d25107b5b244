package dev.bowsprit.sandbox.github.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A repository's GitHub Actions runs. */
public final class Workflows {
    private final Project project;
    private final Map<String, Long> workflowIds = new HashMap<>();
    private final List<WorkflowAttempts> runs = new ArrayList<>();

    Workflows(Project project) {
        this.project = project;
    }

    /** Newest first. */
    public List<WorkflowAttempts> runs() {
        return List.copyOf(runs);
    }

    public WorkflowAttempts start(PullTicket pull, String name, String event) {
        long workflowId =
                workflowIds.computeIfAbsent(name, unused -> project.hub().nextId());
        var run = new WorkflowAttempts(pull, new WorkflowAttempts.Workflow(workflowId, name, event));
        runs.add(0, run);
        run.announce("requested", pull.author());
        return run;
    }
}
