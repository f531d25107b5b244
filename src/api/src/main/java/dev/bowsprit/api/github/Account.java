package dev.bowsprit.api.github;

/** An account, with the address under which GitHub credits commits to it. */
public record Account(Login login, String email) {}
