package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.Event.Kind;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.core.store.StoredEvent;
import dev.bowsprit.core.store.StoredPost;
import dev.bowsprit.core.store.StoredSubject;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A pull request on a {@link ModelGitHub}. Its public methods are those of an {@code ItemWriter}. */
final class ModelPull {
    private static final URI PAGE = URI.create("https://github.invalid/pull");

    /** The commit that its merge made, and that commit's parents. */
    record Landing(String commit, String base, String head) {}

    private record Written(Status status, Optional<Login> creator, Instant time, boolean isCheckRun) implements Check {}

    final ItemRef ref;
    final String branch;
    final Set<Label> labels = new HashSet<>();
    final List<String> commits = new ArrayList<>();
    Item.State state = Item.State.OPEN;
    Optional<Landing> landing = Optional.empty();
    Instant updatedAt;

    private final ModelGitHub github;
    private final Post description;
    private final Set<Login> assignees = new HashSet<>();
    private final Map<Label, Item.Labelling> labellings = new HashMap<>();
    private final Map<Long, Post> posts = new TreeMap<>();
    private long lastPost;

    ModelPull(ModelGitHub github, ItemRef ref, Login author, String branch) {
        this.github = github;
        this.ref = ref;
        this.branch = branch;
        this.description = post(Post.Kind.DESCRIPTION, ref.number(), author, "");
        this.updatedAt = github.now();
        commits.add(github.newCommit());
    }

    String head() {
        return commits.get(commits.size() - 1);
    }

    PullRequest read() {
        var reading = new Reading(
                ref,
                state,
                description,
                Set.copyOf(labels),
                Map.copyOf(labellings),
                Set.copyOf(assignees),
                List.copyOf(posts.values()),
                updatedAt,
                branch,
                github.branchTip(branch),
                head(),
                commits.size(),
                github.checksOn(head()),
                landing.map(Landing::commit));
        return Partial.of(PullRequest.class, reading, reading);
    }

    void announce() {
        github.tell(StoredEvent.posting(subject(), description));
    }

    void push() {
        var before = head();
        commits.add(github.newCommit());
        changed(event(Kind.PUSHED, description.author()).as(Kind.PUSHED, Optional.of(before)));
    }

    void comment(Login author, String body) {
        var post = post(Post.Kind.COMMENT, ++lastPost, author, body);
        posts.put(post.id(), post);
        changed(StoredEvent.posting(subject(), post));
    }

    void setStatus(Login creator, String commit, Status status) {
        github.report(commit, new Written(status, Optional.of(creator), github.now(), false));
    }

    void abandon() {
        state = Item.State.CLOSED;
        changed(event(Kind.CLOSED, description.author()));
    }

    public void addLabels(Collection<Label> added) {
        for (var label : added) {
            if (labels.add(label)) {
                labellings.put(label, new Item.Labelling(ModelGitHub.BOT, github.now()));
                changed(StoredEvent.labelling(subject(), label, true, ModelGitHub.BOT, github.now()));
            }
        }
    }

    public void removeLabel(Label label) {
        if (labels.remove(label)) {
            changed(StoredEvent.labelling(subject(), label, false, ModelGitHub.BOT, github.now()));
        }
    }

    public Set<Login> addAssignees(Collection<Login> logins) {
        assignees.addAll(logins);
        updatedAt = github.now();
        return Set.of();
    }

    public void comment(String body) {
        comment(ModelGitHub.BOT, body);
    }

    public void deleteComment(long id) {
        posts.remove(id);
        updatedAt = github.now();
    }

    public void setStatus(String commit, Status status) {
        setStatus(ModelGitHub.BOT, commit, status);
    }

    /** Like an unprotected branch, it asks only for the right head. */
    public void merge(Merge merge) {
        if (state != Item.State.OPEN || !merge.head().equals(head())) {
            throw new Refused(409, "Head branch was modified, or the pull request is not open");
        }
        var base = github.branchTip(branch).orElseThrow();
        state = Item.State.MERGED;
        changed(event(Kind.MERGED, ModelGitHub.BOT));
        landing = Optional.of(new Landing(github.pushTo(branch), base, head()));
        github.answerMerge();
    }

    private void changed(StoredEvent event) {
        updatedAt = github.now();
        github.tell(event);
    }

    private StoredEvent event(Kind kind, Login actor) {
        return StoredEvent.of(kind, subject(), actor, github.now());
    }

    private StoredSubject subject() {
        return new StoredSubject(ref, true, state, description.author(), Optional.of(head()), Optional.of(branch));
    }

    private Post post(Post.Kind kind, long id, Login author, String body) {
        return new StoredPost(
                kind, id, author, body, github.now(), Optional.empty(), PAGE, Optional.empty(), Optional.empty());
    }
}
