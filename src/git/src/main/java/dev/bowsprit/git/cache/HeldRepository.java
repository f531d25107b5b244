package dev.bowsprit.git.cache;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.git.objects.ObjectStore;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.CommitGraph;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jgit.errors.RevWalkException;
import org.eclipse.jgit.lib.ObjectId;

/** What the parts of a {@link Clone} share: the hold on one cached repository, and access to it that fetches what is missing. */
final class HeldRepository {
    /** No search is worth the whole history of a large repository. */
    private static final int SEARCH_DEPTH = 3200;

    private final CacheEntry entry;
    private final RepoName name;
    private final Fetcher fetcher;
    private final Runnable release;
    private final CommitGraph graph;
    private final CommitGraph recent;
    private boolean isClosed;

    HeldRepository(CacheEntry entry, RepoName name, Fetcher fetcher, Runnable release) {
        this.entry = entry;
        this.name = name;
        this.fetcher = fetcher;
        this.release = release;
        this.graph = new CommitGraph(entry, fetcher.downTo(Integer.MAX_VALUE));
        this.recent = new CommitGraph(entry, fetcher.downTo(SEARCH_DEPTH));
    }

    static ObjectId id(String commit) {
        return ObjectId.fromString(commit);
    }

    CacheEntry entry() {
        return entry;
    }

    Fetcher fetcher() {
        return fetcher;
    }

    /** Fetches as much history as an answer needs. */
    CommitGraph graph() {
        return graph;
    }

    /** Fetches no further back than a search goes. */
    CommitGraph recent() {
        return recent;
    }

    void fetchCommitsOf(Changeset change) {
        change.commits().forEach(commit -> graph.commit(id(commit)));
    }

    /** Runs the work once those of the commits that were missing have been fetched. */
    <T> T reading(List<String> commits, Function<ObjectStore, T> work) {
        return reading(commits, ObjectStore::new, work);
    }

    <T> T reading(List<String> commits, Function<CacheEntry, ObjectStore> opening, Function<ObjectStore, T> work) {
        return guarded(() -> {
            fetcher.commits(commits.stream().map(HeldRepository::id).toList());
            try (var store = opening.apply(entry)) {
                return work.apply(store);
            }
        });
    }

    /** Network failures have become other exceptions by now, so an I/O failure here means that the cache is damaged. */
    <T> T guarded(Supplier<T> work) {
        if (isClosed) {
            throw new IllegalStateException("the clone of " + name + " is closed");
        }
        try {
            return work.get();
        } catch (UncheckedIOException | RevWalkException e) {
            entry.markForRebuild();
            throw new RetryLater("the git cache of " + name + " failed and will be rebuilt", e);
        }
    }

    void close() {
        if (!isClosed) {
            isClosed = true;
            try {
                entry.close();
            } finally {
                release.run();
            }
        }
    }
}
