package dev.bowsprit.api.reconcile;

import dev.bowsprit.api.github.RepoName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Says how one kind of a repository's settings differs from the configuration. The engine writes the differences, and
 * {@code bowsprit plan} prints them. It is the value of a setting, so it is immutable, and only {@link #compare} and
 * {@link #warnings} may make requests. It is not shown archived repositories or private security forks.
 */
public interface Reconciler {
    enum Kind {
        PROTECTION,
        LABEL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What is wrong with a branch or label. The name is empty if it concerns the whole repository. */
    record Problem(String name, String message) {}

    record Comparison(List<Difference> differences, List<Problem> errors) {}

    Kind kind();

    /** Each {@code *}, {@code org} and {@code org/repo} that a plan looks at, whether or not writing is on there. */
    Collection<String> plannedScopes();

    /** Each {@code *}, {@code org} and {@code org/repo} within which writing is on for some repository. */
    Collection<String> enabledScopes();

    /** How often the repository is compared. Empty where writing is off. */
    Optional<Duration> period(RepoName repo);

    /** How often new repositories are looked for in an {@code org}. */
    Duration periodWithin(String scope);

    /** All of the configuration that bears on the repository. When it is no longer equal, that is compared at once. */
    Object basis(RepoName repo);

    Comparison compare(Survey survey);

    /** What follows from the configuration and may not be meant. Asked for once for each {@link #basis}. */
    default List<String> warnings(Survey survey) {
        return List.of();
    }

    /**
     * How many {@linkplain Difference#isRemoval removals} by this action may be due in the repository's whole organization.
     * With more, none is made. Empty if there is no limit, or if none can be due in this repository.
     */
    default OptionalInt maxRemovals(RepoName repo, Difference.Action action) {
        return OptionalInt.empty();
    }
}
