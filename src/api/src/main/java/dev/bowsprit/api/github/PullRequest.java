package dev.bowsprit.api.github;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A pull request, as one read found it. */
public interface PullRequest extends Item, PullRequestSummary {
    /** A force push, by GitHub's clock. {@code head} is empty if that commit is gone. */
    record ForcePush(Instant time, Optional<String> head) {}

    /** The id of the head commit's tree. */
    String headTree();

    /** The commit at the tip of the base branch now; empty if the branch is gone. */
    Optional<String> baseTip();

    /** Once merged: the merge commit, the squashed commit, or the last of the rebased ones. */
    Optional<String> mergeCommit();

    int commitCount();

    /** The people whose review is awaited. */
    Set<Login> requestedReviewers();

    /** What {@link #head} changes. Throws {@code RetryLater} if the head moves while the list is being read. */
    ChangedFiles files();

    Optional<ForcePush> lastForcePush();

    /** When the base branch was last exchanged for another. */
    Optional<Instant> lastRetargeted();

    /** The statuses and check runs on the head: the latest of each context, and of each App, workflow and name. */
    default List<Check> checks() {
        throw new UnsupportedOperationException();
    }
}
