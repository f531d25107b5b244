package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.api.spi.ItemWriter;
import dev.bowsprit.core.context.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The requests that leave an item with one comment of a notice, worded as wanted, or with none. */
final class NoticeWrites {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeWrites.class);

    private final Site site;
    private final Plan.Wish<Change.Noticed> wish;
    private final List<Post> existing;

    NoticeWrites(Site site, Plan.Wish<Change.Noticed> wish, List<Post> posts) {
        this.site = site;
        this.wish = wish;
        this.existing = posts.stream()
                .filter(post -> wish.change().notice().matches(post) && site.isBot(post.author()))
                .toList();
    }

    /** The new one is there before an old one goes. */
    List<Write> writes() {
        var writes = new ArrayList<Write>();
        var kept = wish.change().body().flatMap(body -> show(Comments.fitted(body, ""), writes));
        existing.stream()
                .filter(post -> !kept.equals(Optional.of(post)))
                .map(this::deletion)
                .forEach(writes::add);
        return writes;
    }

    private Optional<Post> show(String body, List<Write> writes) {
        var unchanged = existing.stream()
                .filter(post -> post.isAuthentic() && isSame(post.body(), body))
                .findFirst();
        if (unchanged.isPresent()) {
            return unchanged;
        }
        var editable = existing.stream()
                .filter(post ->
                        !wish.change().notice().isReposted() && post.author().equals(site.bot()))
                .findFirst();
        writes.add(editable.map(post -> write("edit", writer -> writer.editComment(post.id(), body)))
                .orElseGet(() -> write("post", writer -> writer.comment(body))));
        return editable;
    }

    private Write deletion(Post post) {
        return write("delete", writer -> {
            try {
                writer.deleteComment(post.id());
            } catch (Refused e) {
                LOG.warn("An outdated notice stays at {}: {}", post.url(), e.getMessage());
            }
        });
    }

    private Write write(String verb, Consumer<ItemWriter> request) {
        return Write.of(List.of(wish), verb + " notice " + wish.change().notice(), request);
    }

    /** GitHub trims what it stores. */
    private static boolean isSame(String stored, String wanted) {
        return stored.strip().lines().toList().equals(wanted.strip().lines().toList());
    }
}
