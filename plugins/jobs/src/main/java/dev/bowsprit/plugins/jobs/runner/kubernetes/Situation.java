package dev.bowsprit.plugins.jobs.runner.kubernetes;

import dev.bowsprit.plugins.jobs.config.Decoration;
import dev.bowsprit.plugins.jobs.runner.CloneScript;
import dev.bowsprit.plugins.jobs.runner.Outcome;
import dev.bowsprit.plugins.jobs.runner.RunSpec;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a Job and its newest pod say of a run.
 *
 * @param pod as last seen, even if it has been deleted since
 */
record Situation(RunSpec run, Job job, Optional<Pod> pod) {
    private static final String DEADLINE = "DeadlineExceeded";

    /**
     * A wait that Kubernetes would let go on for ever.
     *
     * @param stage stays the same for as long as the same thing is awaited
     */
    record Wait(String stage, Duration limit, Outcome otherwise) {}

    /** Present once Kubernetes has ended the Job. */
    Optional<Outcome> outcome() {
        if (condition("Complete").isPresent()) {
            return Optional.of(Outcome.ofExit(0));
        }
        // A pod on a lost node keeps the Job from ever being marked as failed.
        if (Stream.of("FailureTarget", "Failed")
                .flatMap(type -> condition(type).stream())
                .anyMatch(it -> DEADLINE.equals(it.getReason()))) {
            return Optional.of(Outcome.timedOut(run.limits().running()));
        }
        return condition("Failed")
                .map(failed -> pod.map(this::failureOf)
                        .orElseGet(() -> Outcome.error(Pods.words(failed.getReason(), failed.getMessage()))));
    }

    /** Empty while the job runs, waits in a queue, or has its pods in another controller's care. */
    Optional<Wait> waiting() {
        if (Boolean.TRUE.equals(job.getSpec().getSuspend())) {
            return Optional.empty();
        }
        return livePod().isPresent() ? livePod().flatMap(this::waitOf) : waitForPod();
    }

    Optional<Pod> livePod() {
        return pod.filter(it -> !Pods.hasEnded(it));
    }

    private Optional<Wait> waitForPod() {
        var controller = job.getSpec().getManagedBy();
        var none = Outcome.error("Kubernetes made no pod; the events of the Job " + run.id() + " say why");
        return controller == null || controller.equals("kubernetes.io/job-controller")
                ? Optional.of(new Wait(
                        "after " + pod.map(Situation::nameOf).orElse(""),
                        run.limits().pending(),
                        none))
                : Optional.empty();
    }

    private Optional<Wait> waitOf(Pod live) {
        if (live.getSpec().getNodeName() == null) {
            var why = Pods.condition(live, Pods.SCHEDULED)
                    .map(it -> it.getMessage())
                    .orElse("");
            var none = Outcome.error(Pods.words("no node took the pod", why));
            return Optional.of(new Wait("node for " + nameOf(live), run.limits().unscheduled(), none))
                    .filter(wait -> live.getSpec().getSchedulingGates().isEmpty());
        }
        return Optional.of(new Wait("start of " + nameOf(live), run.limits().pending(), failureToStart(live)))
                .filter(wait -> Pods.startOf(live, Pods.main(live)).isEmpty());
    }

    private static Outcome failureToStart(Pod pod) {
        return Pods.startOf(pod, Helpers.CLONER).isPresent()
                        && Pods.endOf(pod, Helpers.CLONER).isEmpty()
                ? CloneScript.tooSlow()
                : Outcome.error(
                        Pods.words("the pod did not start", Pods.obstacle(pod).orElse("")));
    }

    private Outcome failureOf(Pod failed) {
        var status = failed.getStatus();
        if (Pods.isDisrupted(failed)) {
            return Outcome.error(run.errorOnEviction() ? "the pod was evicted" : "the pod was evicted too often");
        }
        if (failed.getMetadata().getDeletionTimestamp() != null) {
            return Outcome.error("the pod was deleted");
        }
        if (DEADLINE.equals(status.getReason())) {
            var podLimit = Duration.ofSeconds(
                    Objects.requireNonNullElse(failed.getSpec().getActiveDeadlineSeconds(), 0L));
            return Outcome.timedOut(run.decoration().map(Decoration::timeLimit).orElse(podLimit));
        }
        var refusal = Outcome.error(Pods.words("the pod failed", Pods.words(status.getReason(), status.getMessage())));
        return status.getReason() != null
                ? refusal
                : cloneFailure(failed).or(() -> commandFailure(failed)).orElse(refusal);
    }

    private static Optional<Outcome> cloneFailure(Pod failed) {
        return Pods.endOf(failed, Helpers.CLONER)
                .filter(end -> end.getExitCode() != 0)
                .map(end -> CloneScript.failure(end.getExitCode(), Objects.requireNonNullElse(end.getMessage(), "")));
    }

    private static Optional<Outcome> commandFailure(Pod failed) {
        return failed.getSpec().getContainers().stream()
                .flatMap(container -> Pods.endOf(failed, container.getName()).stream())
                .filter(end -> end.getExitCode() != 0)
                .findFirst()
                .map(Situation::failureOf);
    }

    private static Outcome failureOf(ContainerStateTerminated end) {
        return switch (String.valueOf(end.getReason())) {
            case "OOMKilled" -> new Outcome(Outcome.Kind.FAILED, "out of memory");
            case "StartError", "ContainerCannotRun" ->
                new Outcome(Outcome.Kind.FAILED, Pods.words("the command did not start", end.getMessage()));
            default -> Outcome.ofExit(end.getExitCode());
        };
    }

    private Optional<JobCondition> condition(String type) {
        return Stream.ofNullable(job.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> condition.getType().equals(type) && "True".equals(condition.getStatus()))
                .findFirst();
    }

    private static String nameOf(Pod pod) {
        return pod.getMetadata().getName();
    }
}
