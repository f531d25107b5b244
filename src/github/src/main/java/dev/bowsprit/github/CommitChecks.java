package dev.bowsprit.github;

import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Status;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statuses, check runs and check suites on a commit.
 *
 * @param known the commit with the first page of each, if the item query brought that
 */
record CommitChecks(RepoAccess repo, String commit, Optional<Json> known) {
    private record Result(Status status, boolean isCheckRun, Optional<Login> creator, Instant time) implements Check {}

    /** GitHub lists only the latest status of a context, but the check runs of every suite, superseded ones too. */
    List<Check> latest() {
        var first = known.orElseGet(() -> read(Query.CHECKS, Optional.empty())).at("statusCheckRollup");
        if (!first.isPresent()) {
            return List.of();
        }
        var all = Pages.from(
                        first.at("contexts"),
                        cursor -> read(Query.CHECKS, cursor).at("statusCheckRollup", "contexts"))
                .collect(Collectors.partitioningBy(node -> node.at("__typename").is("CheckRun")));
        var runs = new LinkedHashMap<List<String>, Json>();
        all.getOrDefault(true, List.of()).forEach(run -> runs.merge(identityOf(run), run, CommitChecks::later));
        return Stream.concat(
                        all.getOrDefault(false, List.of()).stream().map(CommitChecks::status),
                        runs.values().stream().map(CommitChecks::run))
                .toList();
    }

    List<String> unfinishedSuites() {
        var first = known.orElseGet(() -> read(Query.SUITES, Optional.empty())).at("checkSuites");
        return Pages.from(first, cursor -> read(Query.SUITES, cursor).at("checkSuites"))
                .filter(CommitChecks::isUnfinished)
                .map(suite -> suite.at("workflowRun", "workflow", "name")
                        .optionalText()
                        .or(() -> suite.at("app", "slug").optionalText())
                        .orElse("a check suite"))
                .distinct()
                .toList();
    }

    private Json read(Query query, Optional<String> cursor) {
        var found =
                repo.query(query, Pages.after(cursor, Map.of("commit", commit))).at("object");
        GitNames.requireFound(found, repo.name(), commit);
        return found;
    }

    /** GitHub queues a suite for every App that may write checks, and it stays queued if the App has nothing to say. */
    private static boolean isUnfinished(Json suite) {
        var status = suite.at("status");
        return status.is("IN_PROGRESS")
                || (!status.is("COMPLETED") && suite.at("workflowRun").isPresent());
    }

    private static List<String> identityOf(Json run) {
        var suite = run.at("checkSuite");
        return List.of(
                suite.at("app", "slug").textOrEmpty(),
                suite.at("workflowRun", "workflow", "id").textOrEmpty(),
                run.at("name").text());
    }

    private static Json later(Json one, Json other) {
        return one.at("databaseId").id() > other.at("databaseId").id() ? one : other;
    }

    private static Check status(Json status) {
        return new Result(
                Statuses.ofCommitStatus(status, "targetUrl"),
                false,
                status.at("creator").optional().map(Nodes::login),
                status.at("createdAt").time());
    }

    private static Check run(Json run) {
        var time = run.at("completedAt")
                .optional()
                .or(run.at("startedAt")::optional)
                .orElse(run.at("checkSuite", "createdAt"));
        return new Result(
                Statuses.ofCheckRun(run, run.at("title"), run.at("detailsUrl")),
                true,
                run.at("checkSuite", "app", "slug").optionalText().map(slug -> Login.of(slug + "[bot]")),
                time.time());
    }
}
