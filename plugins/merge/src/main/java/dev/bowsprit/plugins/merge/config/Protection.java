package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.RepoName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
            Optional<Boolean> protect,
            Checks requiredStatusChecks,
            Reviews requiredPullRequestReviews,
            Optional<Boolean> requireManuallyTriggeredJobs) {}

    record Checks(List<String> contexts, Optional<Boolean> strict) {}

    record Reviews(Optional<Integer> requiredApprovingReviewCount) {}

    /** As in Prow, the top level holds only for the organizations that are listed. */
    Rules rulesFor(RepoName repo, String branch) {
        var levels = ofOrg(repo).isPresent() ? policiesFor(repo, branch) : List.<Level>of();
        var contexts =
                Nested.gathered(levels, level -> level.requiredStatusChecks().contexts());
        return new Rules(
                Nested.narrowest(levels, Level::protect).orElse(false) ? contexts : List.of(),
                Nested.narrowest(levels, Level::requireManuallyTriggeredJobs).orElse(false));
    }

    /** What GitHub will demand of a query's pull requests that the query does not. */
    Stream<String> contradictionsOf(Query query) {
        return query.repos().stream()
                .map(RepoName::of)
                .filter(repo -> ofOrg(repo).isPresent())
                .flatMap(repo -> {
                    var levels = policiesFor(
                            repo, query.includedBranches().stream().findFirst().orElse(""));
                    var demands = new ArrayList<String>();
                    if (Nested.narrowest(
                                    levels,
                                    level -> level.requiredStatusChecks().strict())
                            .orElse(false)) {
                        demands.add("up-to-date branches (strict)");
                    }
                    if (!query.reviewApprovedRequired()
                            && Nested.narrowest(
                                                    levels,
                                                    level -> level.requiredPullRequestReviews()
                                                            .requiredApprovingReviewCount())
                                            .orElse(0)
                                    > 0) {
                        demands.add("approving reviews");
                    }
                    return demands.stream()
                            .filter(demand ->
                                    Nested.narrowest(levels, Level::protect).orElse(false))
                            .map(demand -> "branch-protection demands " + demand + " in " + repo
                                    + ", so GitHub may refuse what this query admits");
                });
    }
}
