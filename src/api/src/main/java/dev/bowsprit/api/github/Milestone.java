package dev.bowsprit.api.github;

/** A milestone of a repository. */
public record Milestone(int number, String title) {}
