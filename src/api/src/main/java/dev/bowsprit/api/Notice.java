package dev.bowsprit.api;

import dev.bowsprit.api.github.Post;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The identity of a comment that Bowsprit keeps current: an item has one such comment, or none. */
public final class Notice {
    /** How Prow addresses a comment to someone. */
    private static final Pattern SALUTATION = Pattern.compile("^@[\\w\\[\\]-]++:");

    private final String opening;
    private final boolean hidden;
    private final boolean reposts;
    private final List<String> predecessors;

    private Notice(String opening, boolean hidden, boolean reposts, List<String> predecessors) {
        this.opening = opening;
        this.hidden = hidden;
        this.reposts = reposts;
        this.predecessors = predecessors;
    }

    /** Known by a hidden marker on its first line. Begin the name with the plugin's. */
    public static Notice named(String name) {
        if (!name.matches("[a-z0-9]+([-.][a-z0-9]+)*")) {
            throw new IllegalArgumentException("A notice's name is lower-case words joined by - or .: " + name);
        }
        return new Notice("<!-- bowsprit:" + name + " -->", true, false, List.of());
    }

    /** Known by how its text starts, in any letter case. For formats that other programs read. */
    public static Notice startingWith(String opening) {
        return new Notice(opening, false, false, List.of());
    }

    /** When its text changes, it is deleted and posted anew, which notifies people, rather than edited. */
    public Notice reposted() {
        return new Notice(opening, hidden, true, predecessors);
    }

    /**
     * Also takes over Prow's comments that start with this text, after any {@code @login:}. They are replaced or deleted
     * like earlier versions of this notice. A blank text takes over none.
     */
    public Notice replacing(String prowOpening) {
        var added = Stream.of(prowOpening.strip()).filter(text -> !text.isEmpty());
        return new Notice(
                opening,
                hidden,
                reposts,
                Stream.concat(predecessors.stream(), added).toList());
    }

    public boolean isReposted() {
        return reposts;
    }

    /** Whether a post has this notice's form. It is the notice only if Bowsprit also wrote it. */
    public boolean matches(Post post) {
        return post.kind() == Post.Kind.COMMENT
                && (post.body().regionMatches(true, 0, opening, 0, opening.length()) || isPredecessor(post.body()));
    }

    private boolean isPredecessor(String body) {
        return predecessors.stream()
                .anyMatch(old ->
                        SALUTATION.matcher(body).replaceFirst("").stripLeading().startsWith(old));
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
