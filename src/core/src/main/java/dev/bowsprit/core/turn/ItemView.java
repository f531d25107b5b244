package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.spi.Change;
import java.net.URI;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An item as plugins see it: read on demand, with the turn's plan laid over it. */
class ItemView implements Item {
    private final Snapshot snapshot;
    private final Plan plan;

    ItemView(Snapshot snapshot, Plan plan) {
        this.snapshot = snapshot;
        this.plan = plan;
    }

    @Override
    public ItemRef ref() {
        return snapshot.ref();
    }

    @Override
    public Login author() {
        return snapshot.subject().author();
    }

    @Override
    public Set<Label> labels() {
        var labels = new LinkedHashSet<>(snapshot.item().labels());
        plan.labels().forEach((label, wish) -> {
            if (wish.change().present()) {
                labels.add(label);
            } else {
                labels.remove(label);
            }
        });
        return Collections.unmodifiableSet(labels);
    }

    @Override
    public Set<Login> assignees() {
        var assignees = new LinkedHashSet<>(snapshot.item().assignees());
        plan.all(Change.Assigned.class)
                .forEach(wish -> assignees.add(wish.change().login()));
        return Collections.unmodifiableSet(assignees);
    }

    @Override
    public String title() {
        return plan.last(Change.Titled.class)
                .map(wish -> wish.change().title())
                .orElseGet(() -> snapshot.item().title());
    }

    @Override
    public Optional<Labelling> lastLabelling(Label label) {
        return snapshot.item().lastLabelling(label);
    }

    @Override
    public List<Post> posts() {
        return snapshot.posts();
    }

    @Override
    public State state() {
        return snapshot.item().state();
    }

    @Override
    public String body() {
        return snapshot.item().body();
    }

    @Override
    public URI url() {
        return snapshot.item().url();
    }

    @Override
    public Optional<Milestone> milestone() {
        return snapshot.item().milestone();
    }

    @Override
    public Instant updatedAt() {
        return snapshot.item().updatedAt();
    }

    @Override
    public Post description() {
        return snapshot.item().description();
    }
}
