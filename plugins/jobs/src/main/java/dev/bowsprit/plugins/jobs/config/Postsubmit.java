package dev.bowsprit.plugins.jobs.config;

/** A job that runs when a branch or a tag is pushed. */
public record Postsubmit(Job job, Conditions when, String context, boolean skipReport) {
    public String name() {
        return job.name();
    }

    Postsubmit under(Conditions other) {
        return new Postsubmit(job, other, context, skipReport);
    }
}
