package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import java.util.Optional;

/**
 * What led a plugin to its effects.
 *
 * @param asker whom a reply is for
 * @param post the new post that asked for them
 */
record Origin(Optional<Login> asker, Optional<Post> post) {
    static final Origin NOBODY = new Origin(Optional.empty(), Optional.empty());

    static Origin of(Post post) {
        return new Origin(Optional.of(post.author()), Optional.of(post));
    }
}
