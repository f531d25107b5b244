package dev.bowsprit.plugins.merge;

/** Where a pull request that meets a query stands. Of its jobs' standings, the one listed first here is its own. */
enum Standing {
    /** Not in the pool. */
    OUT,
    /** A job has failed, and the pool may run it again. */
    RETRY,
    /** A job has no result on this base. */
    MISSING,
    /** A job runs on this base, started by a person or a push. */
    RUNNING,
    /** The same, started by the pool. */
    RETESTING,
    /** A job has passed, and its status does not say so yet. */
    UNREPORTED,
    PASSING;

    boolean needsRun() {
        return this == RETRY || this == MISSING;
    }

    boolean isRunning() {
        return this == RUNNING || this == RETESTING;
    }
}
