package dev.bowsprit.plugins.review.pickapproval;

import dev.bowsprit.api.config.Regex;
import java.util.Optional;

/** Both plugins' {@code branchregexp}. */
record ReleaseBranches(Optional<Regex> branchregexp) {
    boolean include(String branch) {
        return branchregexp.map(pattern -> pattern.isFoundIn(branch)).orElseGet(() -> branch.startsWith("release-"));
    }
}
