package dev.bowsprit.api.github;

/** A reaction to a post. */
public enum Emoji {
    THUMBS_UP,
    LAUGH,
    HOORAY,
    HEART,
    ROCKET,
    EYES
}
