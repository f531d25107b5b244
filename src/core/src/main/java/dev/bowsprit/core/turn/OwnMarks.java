package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.core.context.Site;
import dev.bowsprit.core.store.Json;
import dev.bowsprit.core.store.Lane;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Sql;
import dev.bowsprit.core.store.StoredEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What Bowsprit remembers of its writes to an item: which post last spoke of each label, and which echoes to expect. */
final class OwnMarks {
    private static final Duration ECHO_WITHIN = Duration.ofMinutes(10);

    private record Written(Instant time, Post.Kind kind, long id) {
        boolean isAfter(Post post) {
            return time.isAfter(post.time()) || (time.equals(post.time()) && kind == post.kind() && id > post.id());
        }
    }

    private final Site site;
    private final String item;

    OwnMarks(Site site, ItemRef item) {
        this.site = site;
        this.item = Lane.of(item).name();
    }

    /** Whether a post that was written later, but arrived earlier, has already decided about the label. */
    boolean isSuperseded(Post post, Label label) {
        return read(decision(label))
                .filter(mark -> Json.read(mark.value(), Written.class).isAfter(post))
                .isPresent();
    }

    void decidedBy(Sql sql, Post post, Label label) {
        Marks.put(
                sql,
                decision(label),
                Json.write(new Written(post.time(), post.kind(), post.id())),
                site.services().now());
    }

    /** Notes a change of which every plugin has been told. Any other change is left for its webhook to tell. */
    void announced(Sql sql, StoredEvent change) {
        echo(change).ifPresent(name -> Marks.put(sql, name, "", site.services().now()));
    }

    boolean isEcho(StoredEvent event) {
        var oldest = site.services().now().minus(ECHO_WITHIN);
        return echo(event)
                        .flatMap(this::read)
                        .filter(mark -> mark.time().isAfter(oldest))
                        .isPresent()
                && event.actor().equals(site.bot());
    }

    private Optional<Marks.Mark> read(String name) {
        return site.services().database().read(sql -> Marks.get(sql, name));
    }

    private String decision(Label label) {
        return "label " + item + " " + label.key();
    }

    private Optional<String> echo(StoredEvent event) {
        return event.label()
                .map(Label::key)
                .or(() -> event.status()
                        .map(status -> event.commit().orElse("") + " " + status.state() + " " + status.context()))
                .map(what -> "echo " + item + " " + event.kind() + " " + what);
    }
}
