package dev.bowsprit.plugins.merge.evaluate;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One reason why a pull request cannot merge.
 *
 * @param subjects what it is about: a label and its alternatives, a context, an issue's number, a reason
 */
public record Obstacle(Kind kind, List<String> subjects) {
    /** Dependencies stay in the order of the description. */
    public static final Comparator<Obstacle> IN_ORDER =
            Comparator.comparing(Obstacle::kind).thenComparing(it -> it.kind() == Kind.DEPENDENCY ? "" : it.subject());

    /** In the order in which the status names them. */
    public enum Kind {
        CONFLICT,
        METHOD_LABELS,
        CANNOT_REBASE,
        METHOD_DISALLOWED,
        ERROR,
        MERGE_QUEUE,
        PROTECTED,
        BLOCKER,
        FROZEN,
        BRANCH,
        AUTHOR,
        MILESTONE,
        LABEL_MISSING,
        LABEL_FORBIDDEN,
        BAD_DEPENDENCY,
        DEPENDENCY,
        RETRIES_SPENT,
        CHECK_FAILED,
        CHECK_PENDING,
        CHECK_MISSING,
        REVIEW,
        CHANGES_REQUESTED,
        DRAFT,
        OUTDATED,
        NOT_UPDATED,
        WORKFLOW_HELD,
        WORKFLOW_FAILED,
        SUITE,
        NEW_HEAD,
        UNVOUCHED,
        UNTRUSTED,
        UNTESTABLE,
        UNCONFIRMED,
        REFUSED,
        INCONCLUSIVE,
        EJECTED,
        BEHIND;

        public Obstacle about(Object... subjects) {
            return new Obstacle(this, Stream.of(subjects).map(String::valueOf).toList());
        }

        /** Whether it leaves a member in its pool, so that the order is kept. */
        public boolean keepsPlace() {
            return this == BLOCKER || this == FROZEN || this == BEHIND;
        }

        /** Whether it ends by itself as CI goes on. */
        public boolean awaitsCi() {
            return this == CHECK_PENDING || this == CHECK_MISSING || this == SUITE || this == NEW_HEAD;
        }

        public boolean isCheck() {
            return this == CHECK_FAILED || this == CHECK_PENDING || this == CHECK_MISSING;
        }
    }

    public String subject() {
        return String.join(" or ", subjects);
    }
}
