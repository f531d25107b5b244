package dev.bowsprit.web.dashboard;

/** Who is reading. */
enum Role {
    ANONYMOUS,
    ADMIN
}
