package dev.bowsprit.api.reconcile;

import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a repository's settings. Answers are fresh, and cost no quota while they stay the same. */
public interface RepoSettings {
    enum Guard {
        NONE,
        /** Only by a ruleset, as far as the list of branches tells. */
        RULESET,
        PROTECTION
    }

    /** All branches, in order of name. */
    Map<String, Guard> branches();

    /** An empty answer always costs quota, so look at {@link #branches} first. */
    Optional<Protection> protectionOf(String branch);

    List<LabelDefinition> labels();

    /** The numbers of the oldest issues and pull requests that have a label, open or closed. */
    List<Integer> itemsWith(Label label, long atMost);
}
