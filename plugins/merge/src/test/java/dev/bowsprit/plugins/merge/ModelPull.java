package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.spi.Write;
import dev.bowsprit.core.store.items.StoredEvent;
import dev.bowsprit.core.store.items.StoredPost;
import dev.bowsprit.core.store.items.StoredSubject;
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

/** A pull request on a {@link ModelGitHub}. Its public method is that of an {@code ItemWriter}. */
final class ModelPull {
    private static final URI PAGE = URI.create("https://github.invalid/pull");

    /**
     * Its merge.
     *
     * @param base the tip when the merge was asked for, which is not the parent if a push slipped in
     */
    record Merged(String commit, String parent, String base, String head) {}

    final int number;
    final String forkedAt;
    final Set<Label> labels = new HashSet<>();
    final List<String> commits = new ArrayList<>();
    Item.State state = Item.State.OPEN;
    Optional<Merged> merged = Optional.empty();
    Instant updatedAt;

    private final ModelGitHub github;
    private final Post description;
    private final Set<Login> assignees = new HashSet<>();
    private final Map<Label, Item.Labelling> labellings = new HashMap<>();
    private final Map<Long, Post> posts = new TreeMap<>();

    ModelPull(ModelGitHub github, int number, Login author) {
        this.github = github;
        this.number = number;
        this.forkedAt = github.tip();
        this.description = post(Post.Kind.DESCRIPTION, author, "");
        this.updatedAt = github.now();
        commits.add(github.newCommit());
    }

    String head() {
        return commits.get(commits.size() - 1);
    }

    ModelChecks checks() {
        return github.checksOn(head());
    }

    PullRequest read(RepoName repo) {
        var reading = new Reading(
                repo.item(number),
                state,
                description,
                Set.copyOf(labels),
                Map.copyOf(labellings),
                Set.copyOf(assignees),
                List.copyOf(posts.values()),
                updatedAt,
                ModelGitHub.BRANCH,
                Optional.of(github.tip()),
                head(),
                commits.size(),
                checks().checks(),
                checks().suites(),
                merged.map(Merged::commit));
        return github.as(PullRequest.class, reading);
    }

    void announce() {
        github.tell(StoredEvent.posting(subject(), description));
    }

    void push() {
        var before = head();
        commits.add(github.newCommit());
        changed(event(Event.Kind.PUSHED, description.author()).as(Event.Kind.PUSHED, Optional.of(before)));
    }

    Post comment(Login author, String body) {
        var post = post(Post.Kind.COMMENT, author, body);
        posts.put(post.id(), post);
        changed(StoredEvent.posting(subject(), post));
        return post;
    }

    /** By its writer. */
    void edit(Post post, String body) {
        var edited = new StoredPost(
                post.kind(),
                post.id(),
                post.author(),
                body,
                post.time(),
                Optional.of(post.author()),
                PAGE,
                Optional.empty(),
                Optional.empty());
        posts.put(post.id(), edited);
        changed(StoredEvent.posting(subject(), edited).as(Event.Kind.POST_EDITED, Optional.of(post.body())));
    }

    public Set<Login> send(Write write) {
        if (write instanceof Write.Assign assign) {
            return addAssignees(assign.people());
        } else if (write instanceof Write.AddLabels add) {
            addLabels(add.labels());
        } else if (write instanceof Write.RemoveLabel remove) {
            removeLabel(remove.label());
        } else if (write instanceof Write.PostComment comment) {
            commentAsBot(comment.text() + comment.marker());
        } else if (write instanceof Write.PostNotice notice) {
            commentAsBot(notice.body());
        } else if (write instanceof Write.DeleteNotice notice) {
            deleteComment(notice.id());
        } else if (write instanceof Write.DeleteDuplicate duplicate) {
            deleteComment(duplicate.commentId());
        } else if (write instanceof Write.SetStatus set) {
            setStatus(set.commit(), set.status());
        } else if (write instanceof Write.MergePullRequest pull) {
            merge(pull.merge());
        } else {
            github.gaps.add(write);
        }
        return Set.of();
    }

    private void addLabels(Collection<Label> added) {
        github.requestUnless(ModelGitHub.Trouble.LABELS_REFUSED);
        for (var label : added) {
            if (labels.add(label)) {
                labellings.put(label, new Item.Labelling(ModelGitHub.BOT, github.now()));
                changed(StoredEvent.labelling(subject(), label, true, ModelGitHub.BOT, github.now()));
            }
        }
    }

    /** The real client takes a 404 to mean that the label was not there. */
    private void removeLabel(Label label) {
        if (github.troubles.contains(ModelGitHub.Trouble.NO_ACCESS)) {
            return;
        }
        github.requestUnless(ModelGitHub.Trouble.LABELS_REFUSED);
        if (labels.remove(label)) {
            changed(StoredEvent.labelling(subject(), label, false, ModelGitHub.BOT, github.now()));
        }
    }

    private Set<Login> addAssignees(Collection<Login> logins) {
        github.request();
        assignees.addAll(logins);
        updatedAt = github.now();
        return Set.of();
    }

    private void commentAsBot(String body) {
        github.requestUnless(ModelGitHub.Trouble.STATUSES_AND_COMMENTS_REFUSED);
        comment(ModelGitHub.BOT, body);
    }

    private void deleteComment(long id) {
        github.request();
        posts.remove(id);
        updatedAt = github.now();
    }

    private void setStatus(String commit, Status status) {
        github.requestUnless(ModelGitHub.Trouble.STATUSES_AND_COMMENTS_REFUSED);
        github.checksOn(commit).setStatus(ModelGitHub.BOT, status);
    }

    /** Like an unprotected branch, it asks only for the right head. */
    private void merge(Merge merge) {
        github.request();
        if (state != Item.State.OPEN || !merge.head().equals(head())) {
            throw new Refused(409, "Head branch was modified, or the pull request is not open");
        }
        if (github.mishaps.remove(ModelGitHub.Mishap.NOT_MERGEABLE_YET)) {
            github.hasFailedSinceMerge = true;
            throw new Refused(405, "Pull Request is not mergeable");
        }
        var base = github.tip();
        var parent = github.mishaps.remove(ModelGitHub.Mishap.PUSH_BEFORE) ? github.pushToBase() : base;
        state = Item.State.MERGED;
        changed(event(Event.Kind.MERGED, ModelGitHub.BOT));
        merged = Optional.of(new Merged(github.addToBase(head()), parent, base, head()));
        if (github.mishaps.remove(ModelGitHub.Mishap.PUSH_AFTER)) {
            github.pushToBase();
        }
        github.hasFailedSinceMerge = github.mishaps.remove(ModelGitHub.Mishap.ANSWER_LOST);
        if (github.hasFailedSinceMerge) {
            throw new RetryLater("GitHub answered 502");
        }
    }

    private void changed(StoredEvent event) {
        updatedAt = github.now();
        github.tell(event);
    }

    private StoredEvent event(Event.Kind kind, Login actor) {
        return StoredEvent.of(kind, subject(), actor, github.now());
    }

    private StoredSubject subject() {
        return new StoredSubject(
                github.name().item(number),
                true,
                state,
                description.author(),
                Optional.of(head()),
                Optional.of(ModelGitHub.BRANCH));
    }

    private Post post(Post.Kind kind, Login author, String body) {
        return new StoredPost(
                kind,
                github.newId(),
                author,
                body,
                github.now(),
                Optional.empty(),
                PAGE,
                Optional.empty(),
                Optional.empty());
    }
}
