package dev.bowsprit.api;

import dev.bowsprit.api.github.Post;
import org.jspecify.annotations.Nullable;

/** The identity of a comment that Bowsprit keeps current: an item has one such comment, or none. */
public final class Notice {
    private final String opening;
    private final boolean hidden;
    private final boolean reposts;

    private Notice(String opening, boolean hidden, boolean reposts) {
        this.opening = opening;
        this.hidden = hidden;
        this.reposts = reposts;
    }

    /** Known by a hidden marker on its first line. Begin the name with the plugin's. */
    public static Notice named(String name) {
        if (!name.matches("[a-z0-9]+([-.][a-z0-9]+)*")) {
            throw new IllegalArgumentException("A notice's name is lower-case words joined by - or .: " + name);
        }
        return new Notice("<!-- bowsprit:" + name + " -->", true, false);
    }

    /** Known by how its text starts, in any letter case. For formats that other programs read. */
    public static Notice startingWith(String opening) {
        return new Notice(opening, false, false);
    }

    /** When its text changes, it is deleted and posted anew, which notifies people, rather than edited. */
    public Notice reposted() {
        return new Notice(opening, hidden, true);
    }

    public boolean isReposted() {
        return reposts;
    }

    /** Whether a post has this notice's form. It is the notice only if Bowsprit also wrote it. */
    public boolean matches(Post post) {
        return post.kind() == Post.Kind.COMMENT && post.body().regionMatches(true, 0, opening, 0, opening.length());
    }

    /** The whole comment for a text. */
    public String body(String text) {
        if (hidden) {
            return opening + "\n" + text;
        }
        if (!text.startsWith(opening)) {
            throw new IllegalArgumentException("This notice must start with " + opening);
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Notice notice && opening.equals(notice.opening);
    }

    @Override
    public int hashCode() {
        return opening.hashCode();
    }

    @Override
    public String toString() {
        return opening;
    }
}
