package dev.bowsprit.plugins.jobs.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How many runs may be under way.
 *
 * @param total over all jobs
 * @param queues by {@code job_queue_name}; a negative or missing one has no limit
 */
public record Capacity(int total, Map<String, Integer> queues) {
    /** Those of the open runs that may start now, oldest first. A run that must wait holds up no other job. */
    List<StoredRun> admit(List<StoredRun> open, int runnerCapacity) {
        var running = new ArrayList<>(
                open.stream().filter(run -> run.phase() == Phase.RUNNING).toList());
        int before = running.size();
        for (var run : open) {
            if (run.phase() == Phase.QUEUED
                    && running.size() < Math.min(total, runnerCapacity)
                    && fits(run.facts(), running)) {
                running.add(run);
            }
        }
        return running.subList(before, running.size());
    }

    private boolean fits(JobFacts job, List<StoredRun> running) {
        int queueLimit = job.queue().map(name -> queues.getOrDefault(name, -1)).orElse(-1);
        return (job.maxConcurrency() == 0
                        || count(running, other -> other.name().equals(job.name())) < job.maxConcurrency())
                && (queueLimit < 0 || count(running, other -> other.queue().equals(job.queue())) < queueLimit);
    }

    private static long count(List<StoredRun> runs, Predicate<JobFacts> which) {
        return runs.stream().map(StoredRun::facts).filter(which).count();
    }
}
