package dev.bowsprit.sandbox.github.model;

/** A label of a repository. */
public record Tag(long id, String name) {}
