package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a repository's settings on GitHub ask of a merge. None of it needs the right to administer the repository. */
final class MergeRules {
    private static final Duration METHODS_LIFE = Duration.ofMinutes(5);
    private static final Duration CHECKS_LIFE = Duration.ofMinutes(1);
    private static final int MAX_ENTRIES = 10_000;
    private static final Map<Merge.Method, String> SETTINGS = Map.of(
            Merge.Method.MERGE,
            "mergeCommitAllowed",
            Merge.Method.SQUASH,
            "squashMergeAllowed",
            Merge.Method.REBASE,
            "rebaseMergeAllowed");

    private record Branch(RepoName repo, String name) {}

    private final Cache<RepoName, Set<Merge.Method>> methods;
    private final Cache<Branch, Set<String>> checks;

    MergeRules(Clock clock) {
        methods = Caches.expiring(MAX_ENTRIES, METHODS_LIFE, clock);
        checks = Caches.expiring(MAX_ENTRIES, CHECKS_LIFE, clock);
    }

    Set<Merge.Method> methods(RepoAccess repo) {
        return Caches.remembered(methods, repo.name(), () -> {
            var settings = repo.query(Query.MERGE_METHODS, Map.of());
            return Nodes.setOf(Stream.of(Merge.Method.values())
                    .filter(method -> settings.at(Objects.requireNonNull(SETTINGS.get(method)))
                            .isTrue()));
        });
    }

    Set<String> requiredChecks(RepoAccess repo, String branch) {
        return Caches.remembered(
                checks,
                new Branch(repo.name(), branch),
                () -> Nodes.setOf(Stream.concat(byProtection(repo, branch), byRulesets(repo, branch).stream())));
    }

    void forget(RepoName repo) {
        methods.invalidate(repo);
        checks.asMap().keySet().removeIf(branch -> branch.repo().equals(repo));
    }

    private static Stream<String> byProtection(RepoAccess repo, String branch) {
        return repo
                .session()
                .find(Request.get(repo.path("/branches/" + Request.segment(branch))))
                .flatMap(answer ->
                        answer.json().at("protection", "required_status_checks").optional())
                .filter(required -> !required.at("enforcement_level").is("off"))
                .stream()
                .flatMap(required -> required.at("contexts").elements().stream())
                .map(Json::text);
    }

    /** Older Enterprise servers have no rulesets, and neither have private repositories on a free plan. */
    private static List<String> byRulesets(RepoAccess repo, String branch) {
        var path = repo.path("/rules/branches/" + Request.segment(branch) + "?per_page=" + Library.PAGE_SIZE);
        try {
            return repo.session()
                    .list(Request.get(path))
                    .filter(rule -> rule.at("type").is("required_status_checks"))
                    .flatMap(rule -> rule.at("parameters", "required_status_checks").elements().stream())
                    .map(check -> check.at("context").text())
                    .toList();
        } catch (Refused e) {
            if (e.status() == 404 || Refusals.says(e, 403, "Upgrade to GitHub")) {
                return List.of();
            }
            throw e;
        }
    }
}
