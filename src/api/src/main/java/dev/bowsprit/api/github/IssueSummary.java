package dev.bowsprit.api.github;

import java.util.Set;

/** What a listing tells of an issue. */
public interface IssueSummary extends ItemSummary {
    Set<Login> assignees();
}
