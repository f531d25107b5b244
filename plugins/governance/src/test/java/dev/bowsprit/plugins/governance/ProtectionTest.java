package dev.bowsprit.plugins.governance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.core.config.load.ConfigFiles;
import dev.bowsprit.plugins.governance.protection.BranchProtector;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtectionTest {
    private static final String ON = "bowsprit: {branch_protection: {acme: {enabled: true}}}";
    private static final String TRIAL = "bowsprit/queue/main/0811f4a3";
    private static final Duration MOMENT = Duration.ofSeconds(2);
    private static final Duration HOUR = Duration.ofMinutes(61);

    @RegisterExtension
    final Story story = Story.configuredBy(ON);

    final Repo repo = story.repo();

    @Test
    void protectionFollowsTheFileAndDriftIsRepaired() {
        story.member("bob");
        repo.createBranch("release/1")
                .createBranch("tmp-1")
                .createBranch(TRIAL)
                .requireChecksByRuleset("tmp-1", "lint");
        repo.protect("main", """
                {"lock_branch": true, "allow_deletions": true,
                 "required_status_checks": {"checks": [{"context": "cla", "app_id": 7}, {"context": "old"}]},
                 "required_pull_request_reviews": {"required_approving_review_count": 3, "require_last_push_approval": true,
                   "dismissal_restrictions": {"users": ["bob"]}}}""");
        var archived = story.github().createRepo("acme/attic").archive();
        var advisory =
                story.github().createRepo("acme/widgets-ghsa-abcd-efgh-ijkl").makePrivate();
        configure("""
                protect: true, exclude: [^tmp-], required_status_checks: {contexts: [cla]},
                required_pull_request_reviews: {required_approving_review_count: 1},
                repos: {widgets: {branches: {release/1: {restrictions: {users: [Bob]}}}}}""");

        assertThat(repo.protection("main").orElseThrow())
                .contains("\"lock_branch\":true", "\"allow_deletions\":false", "\"require_last_push_approval\":true")
                .contains("\"app_id\":7", "\"dismissal_restrictions\":{}", "\"restrictions\":null")
                .doesNotContain("old");
        assertThat(repo.protection("release/1").orElseThrow()).contains("\"app_id\":-1", "\"users\":[\"bob\"]");
        assertThat(List.of(
                        repo.protection("tmp-1"),
                        repo.protection(TRIAL),
                        archived.protection("main"),
                        advisory.protection("main")))
                .allMatch(Optional::isEmpty);
        assertThat(story.github().requests("PUT */protection")).hasSize(2);

        repo.protect("main", "").createBranch("release/2");
        story.timePasses(MOMENT);
        assertThat(List.of(repo.protection("main"), repo.protection("release/2")))
                .allMatch(Optional::isPresent);

        story.github().forgetRequests();
        story.timePasses(HOUR);
        assertThat(story.github().requests()).isNotEmpty().allMatch(request -> request.status() == 304);

        var added = story.github().createRepo("acme/tools");
        story.timePasses(HOUR);
        assertThat(added.protection("main")).isPresent();
    }

    @Test
    void tooManyRemovalsInAnOrganizationAreAllHeldBack() {
        var repos = IntStream.range(0, 3)
                .mapToObj(n -> story.github().createRepo("acme/repo" + n).createBranch("stable"))
                .toList();
        repos.forEach(each -> each.protect("main", "{}").protect("stable", "{}"));

        configure("protect: false");

        assertThat(story.github().writes()).isEmpty();
        assertThat(heldRemovals()).isEqualTo(6);

        story.configure(ON.replace("true", "true, max_removals: 6"));
        story.timePasses(MOMENT);
        assertThat(repos)
                .allMatch(each -> each.protection("main").isEmpty()
                        && each.protection("stable").isEmpty());
        assertThat(heldRemovals()).isZero();
    }

    @Test
    void tooManyBranchesThatWouldLoseEveryRuleKeepThem() {
        var repos = IntStream.range(0, 3)
                .mapToObj(n -> story.github().createRepo("acme/repo" + n).createBranch("stable"))
                .toList();
        var rule = "{\"required_status_checks\": {\"checks\": [{\"context\": \"build\"}]}}";
        repos.forEach(each -> each.protect("main", rule).protect("stable", rule));

        configure("protect: true");

        assertThat(story.github().requests("PUT */protection")).hasSize(1);
        assertThat(repo.protection("main")).isPresent();
        assertThat(heldRemovals()).isEqualTo(6);

        story.github().on("GET */repo0/branches*").fails(502);
        story.configure(ON.replace("true", "true, max_removals: 6"));
        story.timePasses(Duration.ofMinutes(1));
        assertThat(repos.get(2).protection("main").orElseThrow()).doesNotContain("build");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        required_status_check: {contexts: [build]}      | unknown key
        required_status_checks: {}, contexts: [build]   | check its indentation
        widgets: {unmanaged: true}                      | check its indentation
        branches: {main: {enforce_admins: true}}        | the levels are
        repos: {widgets: {repos: {tools: {}}}}          | the levels are
        """)
    void aRuleThatASlipWouldLoseIsAnError(String slip, String complaint, @TempDir Path folder) throws IOException {
        var report = ConfigFiles.of(Files.writeString(folder.resolve("plugins.yaml"), ON))
                .withProwConfig(Files.writeString(
                        folder.resolve("config.yaml"),
                        "branch-protection: {orgs: {acme: {protect: true, " + slip + "}}}"))
                .check(List.of(new BranchProtector().spec()));

        assertThat(report.errors())
                .singleElement()
                .matches(problem -> problem.message().contains(complaint));
    }

    @Test
    void whatGitHubRefusesOrIgnoresStopsNothingElseAndIsNotRepeatedAtOnce() {
        var tools = story.github().createRepo("acme/tools").createBranch("stable");
        story.github().on("PUT */tools/branches/main/protection").fails(403);

        configure("protect: true, repos: {widgets: {restrictions: {teams: [misspelt]}}}");

        assertThat(tools.protection("stable")).isPresent();
        assertThat(story.github().requests("PUT */widgets/branches/main/protection"))
                .hasSize(1);
        assertThat(story.metrics().get("bowsprit.reconcile.errors").counter().count())
                .isGreaterThanOrEqualTo(2);
    }

    @Test
    void aDryRunWritesNothing() {
        story.dryRun();

        configure("protect: true");

        assertThat(story.github().requests("GET */branches*")).isNotEmpty();
        assertThat(story.github().writes()).isEmpty();
    }

    private void configure(String policy) {
        story.prowConfig("branch-protection: {orgs: {acme: {" + policy.replace('\n', ' ') + "}}}");
        story.botStarts();
        story.timePasses(MOMENT);
    }

    private double heldRemovals() {
        return story.metrics().get("bowsprit.reconcile.removals.held").gauge().value();
    }
}
