package dev.bowsprit.api.spi;

import dev.bowsprit.api.github.Emoji;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Status;
import java.util.Collection;
import java.util.Set;

/** Writes to one issue or pull request, with one request a call. */
public interface ItemWriter {
    void addLabels(Collection<Label> labels);

    /** An absent label is no error. */
    void removeLabel(Label label);

    void assign(Collection<Login> logins);

    void requestReviews(Collection<Login> logins);

    /** Returns those whom GitHub left out. */
    default Set<Login> addAssignees(Collection<Login> logins) {
        assign(logins);
        return Set.of();
    }

    default void removeAssignees(Collection<Login> logins) {
        throw new UnsupportedOperationException();
    }

    /** Returns the people and teams that GitHub would not take; the others have been asked. Teams go by slug. */
    default Set<Login> addReviewers(Collection<Login> people, Collection<Login> teams) {
        requestReviews(people);
        return Set.of();
    }

    default void removeReviewers(Collection<Login> people, Collection<Login> teams) {
        throw new UnsupportedOperationException();
    }

    default void setBody(String body) {
        throw new UnsupportedOperationException();
    }

    default void clearMilestone() {
        throw new UnsupportedOperationException();
    }

    default void closeAsNotPlanned() {
        throw new UnsupportedOperationException();
    }

    default void reopen() {
        throw new UnsupportedOperationException();
    }

    default void setPinned(boolean pinned) {
        throw new UnsupportedOperationException();
    }

    default void transferTo(RepoName repo) {
        throw new UnsupportedOperationException();
    }

    default void react(Post post, Emoji emoji) {
        throw new UnsupportedOperationException();
    }

    /** An absent branch is no error. */
    default void deleteBranch(String branch) {
        throw new UnsupportedOperationException();
    }

    default void setStatus(String commit, Status status) {
        throw new UnsupportedOperationException();
    }

    default void addCheckRun(String commit, Status status) {
        throw new UnsupportedOperationException();
    }

    /** Throws {@code RetryLater} if the base has just moved, and {@code Refused} for any other no. */
    default void merge(Merge merge) {
        throw new UnsupportedOperationException();
    }

    void setTitle(String title);

    void setMilestone(Milestone milestone);

    void close();

    void comment(String body);

    void editComment(long id, String body);

    /** An absent comment is no error. */
    void deleteComment(long id);
}
