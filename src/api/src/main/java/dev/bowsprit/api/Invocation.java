package dev.bowsprit.api;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;

/** One use of a command, after its place, its arguments and its user's rights have been checked. */
public interface Invocation extends Turn {
    /** Who wrote the command. */
    Login actor();

    /** The comment, review or description that holds it, as first written. */
    Post post();

    Arguments arguments();
}
