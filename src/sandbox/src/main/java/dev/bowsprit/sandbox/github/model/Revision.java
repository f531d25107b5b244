package dev.bowsprit.sandbox.github.model;

import java.time.Instant;

/** The last edit of a text. */
public record Revision(User editor, Instant time) {}
