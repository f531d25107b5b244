package dev.bowsprit.git.cache;

import static dev.bowsprit.git.cache.HeldRepository.id;

import dev.bowsprit.git.history.BranchHistory;
import dev.bowsprit.git.history.Fingerprint;
import dev.bowsprit.git.pick.Changeset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.jgit.revwalk.RevCommit;

/** Tells what a branch of an open {@link Clone} has and lacks. It fetches and fails as the clone does. */
public final class HistorySearch {
    private final HeldRepository held;

    HistorySearch(HeldRepository held) {
        this.held = held;
    }

    /** What copies of a change are known by. The aliases are further commits that make all of it. */
    public Fingerprint fingerprint(Changeset change, List<String> aliases) {
        return held.reading(change.ends(), store -> {
            held.fetchCommitsOf(change);
            return Fingerprint.of(store, change, aliases);
        });
    }

    /** Searches the commits that {@code tip} has and {@code since} lacks, as far as 3,200 generations back. */
    public <T> T between(String since, String tip, Function<BranchHistory, T> search) {
        return held.reading(
                List.of(since, tip),
                store -> search.apply(new BranchHistory(store, held.recent().between(id(since), id(tip)))));
    }

    /** The commits that {@code tip} has and {@code other} lacks, as far back, each with the time when it was committed. */
    public Map<String, Instant> commitsAhead(String tip, String other) {
        return held.guarded(() -> held.recent().between(id(other), id(tip)).stream()
                .collect(Collectors.toMap(RevCommit::name, commit -> Instant.ofEpochSecond(commit.getCommitTime()))));
    }

    /** Whether the change meets the same files on both commits, so that a pick would end alike. In doubt it does not. */
    public boolean picksAlike(Changeset change, String earlier, String onto) {
        return held.reading(
                change.ends(),
                store -> !held.fetcher().lacks(id(earlier))
                        && store.diff(store.treeOf(change.base()), store.treeOf(id(change.tip())), "").stream()
                                .allMatch(file -> {
                                    var there = store.file(store.treeOf(id(onto)), file.path());
                                    // A file that is missing may have been renamed, and changed under that name.
                                    return (there != null || file.isAddition())
                                            && Objects.equals(
                                                    there, store.file(store.treeOf(id(earlier)), file.path()));
                                }));
    }
}
