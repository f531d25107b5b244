package dev.bowsprit.github;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;

/** What catch-up asks of every repository. The addresses never change, so that GitHub can say that the answers have not. */
record Polls(RepoAccess repo) {
    private static final int ITEMS_PER_PAGE = 50;

    /** An item that changes meanwhile moves to the top and pushes the others down, so paging skips none of them. */
    Map<Integer, Instant> updatedSince(Instant since) {
        var path = repo.path("/issues?state=all&sort=updated&direction=desc&per_page=" + ITEMS_PER_PAGE);
        return repo.session()
                .list(Request.poll(path, "/number", "/updated_at"))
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
}
