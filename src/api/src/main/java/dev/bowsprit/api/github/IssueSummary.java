package dev.bowsprit.api.github;

import java.time.Instant;
import java.util.Set;

/** What a listing tells of an issue. */
public interface IssueSummary extends ItemSummary {
    Set<Login> assignees();

    /** When anything about it last changed, by GitHub's clock, in whole seconds. */
    Instant updatedAt();
}
