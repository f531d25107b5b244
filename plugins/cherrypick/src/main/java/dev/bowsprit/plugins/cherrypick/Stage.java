package dev.bowsprit.plugins.cherrypick;

/** Where one backport stands. The names are stored, so keep them. */
enum Stage {
    /** The source has not merged yet. */
    WAITING,
    /** The source was closed without merging. Reopening it revives the request. */
    ABANDONED,
    CANCELLED,
    /** A task is at work, and will report. */
    PICKING,
    /** The target has the change already. */
    PRESENT,
    CONFLICT,
    FAILED,
    /** A pull request is open, with conflicts still to be resolved in it. */
    DRAFT,
    OPEN,
    MERGED,
    /** The backport was closed without merging. */
    CLOSED;

    boolean awaitsSource() {
        return this == WAITING || this == ABANDONED;
    }

    /** Whether a pick should be tried now, or again when the target moves. */
    boolean wantsPick() {
        return this == PICKING || this == CONFLICT || this == DRAFT;
    }

    boolean hasOpenPull() {
        return this == DRAFT || this == OPEN;
    }

    /** Whether it ended in a way that leaves nothing for anyone to do. */
    boolean isSettled() {
        return this == MERGED || this == PRESENT || this == CANCELLED;
    }
}
