package dev.bowsprit.github;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is asked of a repository again and again. The addresses never change, so that GitHub can say that the answers have not. */
record Polls(RepoAccess repo) {
    private static final int ITEMS_PER_PAGE = 50;

    /** An item that changes meanwhile moves to the top and pushes the others down, so paging skips none of them. */
    Map<Integer, Instant> updatedSince(Instant since) {
        return repo.session()
                .list(latestItems())
                .map(item -> Map.entry(
                        item.at("number").integer(), item.at("updated_at").time()))
                .takeWhile(update -> !update.getValue().isBefore(since))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue, (first, again) -> first));
    }

    Map<String, String> branchTips() {
        return repo.session()
                .list(Request.poll(repo.path("/branches?per_page=" + Library.PAGE_SIZE), "/name", "/commit/sha"))
                .collect(Collectors.toUnmodifiableMap(
                        branch -> branch.at("name").text(),
                        branch -> branch.at("commit", "sha").text(),
                        (first, again) -> again));
    }

    String activityMark() {
        return repo.session().send(latestItems()).digest();
    }

    String checksMark(String commit) {
        return Stream.of("/status", "/check-runs")
                .map(list -> repo.path("/commits/" + Request.segment(commit) + list + "?per_page=" + Library.PAGE_SIZE))
                .flatMap(path -> repo.session().pages(Request.poll(path, "/total_count")))
                .map(Response::digest)
                .collect(Collectors.joining(" "));
    }

    String branchMark(String branch) {
        return repo.session()
                .find(Request.poll(repo.path("/git/ref/heads/" + Request.segments(branch)), "/object/sha"))
                .map(ref -> ref.json().at("object", "sha").text())
                .orElse("");
    }

    private Request latestItems() {
        return Request.poll(
                repo.path("/issues?state=all&sort=updated&direction=desc&per_page=" + ITEMS_PER_PAGE),
                "/number",
                "/updated_at");
    }
}
