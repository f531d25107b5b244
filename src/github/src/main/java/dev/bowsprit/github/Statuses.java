package dev.bowsprit.github;

import dev.bowsprit.api.github.Status;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.kohsuke.github.GHCommitState;

/** Translates between {@link Status} and GitHub's two forms of it: commit statuses and check runs. */
final class Statuses {
    private static final Set<String> HARMLESS = Set.of("success", "neutral", "skipped");

    private Statuses() {}

    /** GraphQL also knows the state {@code EXPECTED}. */
    static Status ofCommitStatus(Json status, String linkField) {
        var state = status.at("state").is("EXPECTED")
                ? Status.State.PENDING
                : status.at("state").constant(Status.State.class);
        return new Status(
                status.at("context").text(),
                state,
                status.at("description").textOrEmpty(),
                status.at(linkField).link());
    }

    static Status ofCheckRun(Json run, Json title, Json link) {
        return new Status(run.at("name").text(), stateOf(run), title.textOrEmpty(), link.link());
    }

    static void write(RepoAccess repo, String commit, Status status) {
        repo.session()
                .rest(library -> library.repository(repo.name())
                        .createCommitStatus(
                                Request.segment(commit),
                                GHCommitState.valueOf(status.state().name()),
                                status.link().map(URI::toString).orElse(null),
                                status.description(),
                                status.context()));
    }

    static void writeCheckRun(RepoAccess repo, String commit, Status status) {
        var run = new TreeMap<String, Object>(Map.of("name", status.context(), "head_sha", commit));
        switch (status.state()) {
            case PENDING -> run.put("status", "in_progress");
            case SUCCESS -> run.put("conclusion", "success");
            case FAILURE, ERROR -> run.put("conclusion", "failure");
        }
        if (!status.description().isBlank()) {
            run.put("output", Map.of("title", status.description(), "summary", status.description()));
        }
        status.link().ifPresent(link -> run.put("details_url", link.toString()));
        repo.session().send(Request.write("POST", repo.path("/check-runs"), run));
    }

    private static Status.State stateOf(Json run) {
        if (!run.at("status").text().equalsIgnoreCase("completed")) {
            return Status.State.PENDING;
        }
        return HARMLESS.contains(run.at("conclusion").textOrEmpty().toLowerCase(Locale.ROOT))
                ? Status.State.SUCCESS
                : Status.State.FAILURE;
    }
}
