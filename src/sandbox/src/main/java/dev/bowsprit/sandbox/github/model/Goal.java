package dev.bowsprit.sandbox.github.model;

/** A milestone of a repository. */
public record Goal(long id, int number, String title, boolean isOpen) {}
