package dev.bowsprit.plugins.jobs.runner;

/**
 * How a run ended.
 *
 * @param detail a few plain words without secrets, such as "exit code 3" or the conflicting paths; may be empty
 */
public record Outcome(Kind kind, String detail) {
    public enum Kind {
        PASSED,
        FAILED,
        TIMED_OUT,
        /** A pull request does not merge into the base. */
        MERGE_CONFLICT,
        CLONE_FAILED,
        /** The job could not be run or was lost: rejected, never scheduled, evicted too often. */
        ERROR
    }
}
