package dev.bowsprit.support.prow;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import java.util.List;
import java.util.Set;

/** The labels that the Tide queries let stop a merge, through {@code Loading.shared}. */
public interface MissingLabels {
    /** One set for each query that covers the repository. */
    List<Set<Label>> byQuery(RepoName repo);
}
