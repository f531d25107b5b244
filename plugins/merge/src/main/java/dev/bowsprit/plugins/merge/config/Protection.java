package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.RepoName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the pool reads of {@code branch-protection}, or of one of its levels. Bowsprit does not apply it to GitHub. */
public record Protection(
        @Key("") Level own,
        Map<String, Protection> orgs,
        Map<String, Protection> repos,
        Map<String, Protection> branches)
        implements Nested<Protection, Protection.Level> {
    static final Setting<Protection> SETTING =
            Setting.global("branch-protection", Protection.class).inProwConfig();

    /** What one branch requires. */
    public record Rules(List<String> contexts, boolean manualJobs) {
        static final Rules NONE = new Rules(List.of(), false);
    }

    record Level(
            Optional<Boolean> protect, Checks requiredStatusChecks, Optional<Boolean> requireManuallyTriggeredJobs) {}

    record Checks(List<String> contexts) {}

    /** As in Prow, the top level holds only for the organizations that are listed. */
    Rules rulesFor(RepoName repo, String branch) {
        var levels = ofOrg(repo).isPresent() ? policiesFor(repo, branch) : List.<Level>of();
        var contexts =
                Nested.gathered(levels, level -> level.requiredStatusChecks().contexts());
        return new Rules(
                Nested.narrowest(levels, Level::protect).orElse(false) ? contexts : List.of(),
                Nested.narrowest(levels, Level::requireManuallyTriggeredJobs).orElse(false));
    }
}
