package dev.bowsprit.sandbox.github.model;

import java.util.Locale;

/** What someone may do in a repository, from least to most. */
public enum Role {
    NONE,
    READ,
    TRIAGE,
    WRITE,
    MAINTAIN,
    ADMIN;

    public static Role named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
