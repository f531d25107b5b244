package dev.bowsprit.api.github;

import java.time.Instant;
import java.util.Optional;

/** Something that happened. Events can be late or missing, so what one says of state is only a hint. */
public interface Event {
    enum Kind {
        /** {@link #post} is the description. */
        OPENED,
        REOPENED,
        /** Closed without being merged. */
        CLOSED,
        MERGED,
        /** A pull request has a new head. {@link #previous} is the old one. */
        PUSHED,
        /** {@link #previous} is the old base branch. */
        RETARGETED,
        /** {@link #previous} is the old title. */
        TITLE_EDITED,
        /** {@link #post} is the description, and {@link #previous} its old text. */
        BODY_EDITED,
        READY_FOR_REVIEW,
        CONVERTED_TO_DRAFT,
        LABELED,
        UNLABELED,
        /** A comment or inline comment is written, or a review is submitted. */
        POSTED,
        /** {@link #previous} is the old text. */
        POST_EDITED,
        POST_DELETED,
        REVIEW_DISMISSED,
        /** A branch is created or moved. It has a {@link #branch} and no {@link #subject}. */
        BRANCH_PUSHED
    }

    /** The issue or pull request as it was at the event. */
    interface Subject {
        ItemRef ref();

        boolean isPullRequest();

        Item.State state();

        Login author();

        /** The head commit, if the event tells it. That of a conversation comment does not. */
        Optional<String> head();

        /** The base branch, if the event tells it. */
        Optional<String> baseBranch();
    }

    Kind kind();

    RepoName repo();

    Login actor();

    /** When the subject was last updated, by GitHub's clock, as the event tells it. */
    Instant time();

    Optional<Subject> subject();

    default Optional<Post> post() {
        return Optional.empty();
    }

    default Optional<Label> label() {
        return Optional.empty();
    }

    default Optional<String> previous() {
        return Optional.empty();
    }

    default Optional<String> branch() {
        return Optional.empty();
    }
}
