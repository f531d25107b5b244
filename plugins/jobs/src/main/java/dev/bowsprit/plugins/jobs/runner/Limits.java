package dev.bowsprit.plugins.jobs.runner;

import dev.bowsprit.plugins.jobs.config.Job;
import dev.bowsprit.plugins.jobs.config.Plank;
import dev.bowsprit.plugins.jobs.config.Sinker;
import java.time.Duration;

/**
 * How long each stage of a run may take.
 *
 * @param unscheduled waiting for a node
 * @param pending pulling images and cloning
 * @param running the whole run, whether or not it is decorated
 * @param revivals how often an evicted pod is made again
 * @param kept how long finished work stays in a cluster
 */
public record Limits(Duration unscheduled, Duration pending, Duration running, int revivals, Duration kept) {
    public static Limits of(Job job, Plank plank, Sinker sinker) {
        return new Limits(
                plank.unscheduledTimeout(job),
                plank.pendingTimeout(job),
                plank.runningTimeout(job),
                plank.revivals(),
                sinker.podAge());
    }
}
