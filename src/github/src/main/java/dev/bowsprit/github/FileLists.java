package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.RepoName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.kohsuke.github.GHPullRequestFileDetail;

/** The files that pull requests and pushes change. A list that took further requests is kept by the commits it compares. */
final class FileLists {
    /** GitHub lists no more, and a list of this length cannot be told from one that was cut. */
    private static final int GITHUB_MAX_FILES = 3000;

    private static final int GITHUB_MAX_COMPARED_FILES = 300;
    private static final long MAX_BYTES = 8 << 20;
    private static final int FILE_BYTES = 200;

    private record Comparison(RepoName repo, String base, String head) {
        static Comparison of(RepoAccess repo, Json pull) {
            return new Comparison(
                    repo.name(),
                    pull.at("baseRefOid").text(),
                    pull.at("headRefOid").text());
        }
    }

    private record Listing(List<ChangedFiles.File> list, boolean isComplete) implements ChangedFiles {
        int bytes() {
            return FILE_BYTES * (2 + list.size());
        }
    }

    private record Entry(String path, Optional<String> renamedFrom, boolean isDeleted, int additions, int deletions)
            implements ChangedFiles.File {}

    private record Difference(String mergeBase, Listing files) {}

    private final Cache<Comparison, Listing> listings =
            Caches.weighing(MAX_BYTES, (comparison, listing) -> listing.bytes());
    private final Cache<Comparison, Difference> compared = Caches.weighing(
            MAX_BYTES / 4, (comparison, difference) -> difference.files().bytes());

    /** Starts from {@code pull}, the answer to the item query, which has the first page. */
    ChangedFiles of(RepoAccess repo, Json pull) {
        var page = pull.at("files");
        if (!page.isPresent()) {
            return new Listing(List.of(), false);
        }
        if (!page.at("pageInfo", "hasNextPage").isTrue() && page.nodes().noneMatch(FileLists::isRenamed)) {
            return listing(pull, page.nodes().toList(), Map.of());
        }
        return Caches.remembered(listings, Comparison.of(repo, pull), () -> readAll(repo, pull));
    }

    ChangedFiles between(RepoAccess repo, String from, String to) {
        return compare(repo, from, to).files();
    }

    String mergeBase(RepoAccess repo, String one, String other) {
        return compare(repo, one, other).mergeBase();
    }

    /** All the files come with the first page of the commits, so that page is made as short as can be. */
    private Difference compare(RepoAccess repo, String from, String to) {
        GitNames.requireCommitId(from);
        GitNames.requireCommitId(to);
        return Caches.remembered(compared, new Comparison(repo.name(), from, to), () -> {
            var answer = repo.session()
                    .send(Request.get(repo.path("/compare/" + from + "..." + to + "?per_page=1")))
                    .json();
            var files = answer.at("files").elements().stream()
                    .map(FileLists::comparedFile)
                    .toList();
            return new Difference(
                    answer.at("merge_base_commit", "sha").text(),
                    new Listing(files, files.size() < GITHUB_MAX_COMPARED_FILES));
        });
    }

    private static ChangedFiles.File comparedFile(Json file) {
        return new Entry(
                file.at("filename").text(),
                file.at("previous_filename")
                        .optionalText()
                        .filter(old -> file.at("status").is("renamed")),
                file.at("status").is("removed"),
                file.at("additions").integer(),
                file.at("deletions").integer());
    }

    private static Listing readAll(RepoAccess repo, Json pull) {
        var files = Pages.from(
                        pull.at("files"),
                        cursor -> reread(repo, pull, Query.MORE_CHANGED_FILES, cursor)
                                .at("files"))
                .toList();
        return listing(pull, files, files.stream().anyMatch(FileLists::isRenamed) ? oldPaths(repo, pull) : Map.of());
    }

    /** Only REST tells a renamed file's old path, and it does not say which commits it compared. */
    private static Map<String, String> oldPaths(RepoAccess repo, Json pull) {
        var ref = repo.name().item(pull.at("number").integer());
        var oldPaths = repo.session()
                .rest(library -> Library.all(library.pullRequest(ref).listFiles())
                        .filter(file -> file.getPreviousFilename() != null)
                        .collect(Collectors.toMap(
                                GHPullRequestFileDetail::getFilename,
                                GHPullRequestFileDetail::getPreviousFilename,
                                (a, b) -> a)));
        reread(repo, pull, Query.COMPARED_COMMITS, Optional.empty());
        return oldPaths;
    }

    private static Json reread(RepoAccess repo, Json pull, Query query, Optional<String> cursor) {
        int number = pull.at("number").integer();
        var now =
                repo.query(query, Pages.after(cursor, Map.of("number", number))).at("pullRequest");
        if (!Comparison.of(repo, now).equals(Comparison.of(repo, pull))) {
            throw new RetryLater(repo.name().item(number) + " changed while its files were being listed");
        }
        return now;
    }

    private static Listing listing(Json pull, List<Json> files, Map<String, String> oldPaths) {
        boolean isComplete = files.size() == pull.at("changedFiles").integer()
                && files.size() != GITHUB_MAX_FILES
                && files.stream()
                        .filter(FileLists::isRenamed)
                        .allMatch(file -> oldPaths.containsKey(file.at("path").text()));
        return new Listing(files.stream().map(file -> entry(file, oldPaths)).toList(), isComplete);
    }

    private static ChangedFiles.File entry(Json file, Map<String, String> oldPaths) {
        var path = file.at("path").text();
        return new Entry(
                path,
                Optional.ofNullable(oldPaths.get(path)).filter(old -> isRenamed(file)),
                file.at("changeType").is("DELETED"),
                file.at("additions").integer(),
                file.at("deletions").integer());
    }

    private static boolean isRenamed(Json file) {
        return file.at("changeType").is("RENAMED");
    }
}
