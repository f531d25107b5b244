package dev.bowsprit.sandbox.github.model;

/** The state of a review. */
public enum Verdict {
    APPROVED,
    CHANGES_REQUESTED,
    COMMENTED,
    DISMISSED
}
