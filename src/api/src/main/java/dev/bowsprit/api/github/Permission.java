package dev.bowsprit.api.github;

/** What someone may do in a repository, from least to most. Everyone may read a public one. */
public enum Permission {
    NONE,
    READ,
    TRIAGE,
    WRITE,
    MAINTAIN,
    ADMIN;

    public boolean isAtLeast(Permission other) {
        return compareTo(other) >= 0;
    }
}
