package dev.bowsprit.git.cache;

import static dev.bowsprit.git.cache.HeldRepository.id;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.GitRemote;
import dev.bowsprit.git.objects.ObjectStore;
import dev.bowsprit.git.objects.TreeEntry;
import dev.bowsprit.git.objects.TreePaths;
import dev.bowsprit.git.pick.ChangeComparison;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.CherryPicker;
import dev.bowsprit.git.pick.CommitMessages;
import dev.bowsprit.git.pick.Committer;
import dev.bowsprit.git.pick.GitCommands;
import dev.bowsprit.git.pick.LandedRange;
import dev.bowsprit.git.pick.MergedPull;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.git.pick.Prerequisites;
import dev.bowsprit.git.pick.Resolution;
import java.time.Clock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;

/**
 * One cached repository, held by one user until it is closed. Every method fetches the commits and the history that it
 * needs.
 *
 * <p>A transient failure, a damaged cache included, is thrown as {@link RetryLater}. A repository
 * that the credentials cannot read is {@link dev.bowsprit.api.github.Refused}. Commits made by {@link #pick} are sure
 * to exist only until the clone is closed.
 */
public final class Clone implements AutoCloseable {
    /** How a pick would end. The conflicts are paths. */
    public record PickForecast(boolean isAlreadyThere, List<String> conflicts, boolean hasProposal) {}

    /** What is needed to make a commit again under another name. */
    public record Credited(String tree, String message) {}

    private final Clock clock;
    private final HeldRepository held;
    private final Pusher pusher;

    Clone(CacheEntry entry, GitRemote origin, Clock clock, Runnable release) {
        var transports = new Transports(entry, origin, clock);
        this.clock = clock;
        this.held = new HeldRepository(entry, origin.name(), new Fetcher(entry, transports), release);
        this.pusher = new Pusher(transports);
    }

    /** Looks for changes among a branch's commits, until this clone is closed. */
    public HistorySearch search() {
        return new HistorySearch(held);
    }

    /** Builds the merge queue's trials, until this clone is closed. */
    public TrialBuilder trials() {
        return new TrialBuilder(held);
    }

    /**
     * Fetches the branch with exactly this name from the repository or a fork, and returns its tip if it exists.
     *
     * @param alongWith commits that come in the same fetch if the branch exists
     */
    public Optional<String> fetchBranch(GitRemote from, String branch, String... alongWith) {
        var others = Stream.of(alongWith).map(ObjectId::fromString).toList();
        return held.guarded(() -> held.fetcher().branch(from, branch, others).map(ObjectId::name));
    }

    /** Fetches the repository's wanted branches, and returns their tips by name. */
    public Map<String, String> fetchBranches(Predicate<String> isWanted) {
        var tips = new TreeMap<String, String>();
        held.guarded(() -> held.fetcher().branches(isWanted)).forEach((branch, tip) -> tips.put(branch, tip.name()));
        return tips;
    }

    /** Fetches those of the commits that are missing, in one exchange. If none is, the server is not asked. */
    public void fetch(List<String> commits) {
        held.reading(commits, store -> commits);
    }

    /**
     * What a merged pull request brought to its base branch: a merge, a squashed commit or a rebased range.
     *
     * @param landedByOthers those of some commits that other pull requests landed; asked only where git cannot tell
     * @throws UnprovedRange if it cannot be shown that the range is the pull request's own change
     */
    public Changeset landed(MergedPull pull, Function<List<String>, Set<String>> landedByOthers) {
        return held.reading(
                List.of(pull.mergeCommit(), pull.head()),
                store -> new LandedRange(held.graph(), store, pull, landedByOthers).find());
    }

    /** The commands with which a person picks these changes, one after another. */
    public GitCommands commandsToPick(List<Changeset> changes, String onto) {
        return held.reading(List.of(onto), store -> GitCommands.picking(store, held.graph(), changes, onto));
    }

    public GitCommands commandsToRevert(Changeset change, String onto) {
        return held.reading(List.of(onto), store -> GitCommands.reverting(store, held.graph(), change, onto));
    }

    /** The change to pick in order to undo this one. Its message gets git's lines that name what is reverted. */
    public Changeset reverted(Changeset change, String message, Committer committer) {
        var author = new PersonIdent(committer.name(), committer.email(), clock.instant(), clock.getZone());
        return held.reading(change.ends(), store -> change.reverted(store, message, author));
    }

    /** Looks only at the history that has been fetched. A commit is its own ancestor. */
    public boolean isKnownAncestor(String ancestor, String tip) {
        return held.reading(List.of(ancestor, tip), store -> held.graph().isKnownAncestor(id(ancestor), id(tip)));
    }

    /** What an open pull request would bring to its base branch. */
    public Changeset proposed(String head, String baseTip) {
        return held.guarded(() -> held.graph().range(id(baseTip), id(head)));
    }

    /** Compares what a pull request {@linkplain #proposed proposed} at two times. */
    public ChangeComparison compare(Changeset reviewed, Changeset present) {
        return held.reading(
                List.of(reviewed.tip(), present.tip()), store -> ChangeComparison.of(store, reviewed, present));
    }

    /** Applies the change on top of a commit. No branch moves. */
    public PickResult pick(Changeset change, String onto, Committer committer) {
        return picking(change, onto, ObjectStore::new, store -> pick(store, change, onto, committer));
    }

    /** Tries a pick and the resolution of its conflicts, and keeps no object of either. */
    public PickForecast forecast(Changeset change, String onto) {
        var nobody = Committer.of("forecast", "forecast");
        return picking(change, onto, ObjectStore::discardingWrites, store -> {
            var result = pick(store, change, onto, nobody);
            return result instanceof PickResult.Conflicted conflict
                    ? new PickForecast(
                            false,
                            conflict.paths(),
                            Resolution.of(store, held.recent(), change, conflict, nobody)
                                    .isProposal())
                    : new PickForecast(result instanceof PickResult.AlreadyThere, List.of(), false);
        });
    }

    private <T> T picking(
            Changeset change, String onto, Function<CacheEntry, ObjectStore> opening, Function<ObjectStore, T> work) {
        return held.reading(
                Stream.concat(Stream.of(onto), change.ends().stream()).toList(), opening, store -> {
                    held.fetchCommitsOf(change);
                    return work.apply(store);
                });
    }

    private PickResult pick(ObjectStore store, Changeset change, String onto, Committer committer) {
        return new CherryPicker(store, change, onto, committer, clock).pickWholeChange();
    }

    /**
     * The earlier commits of the change's own branch that touched the conflicting lines and are missing from {@code
     * onto}: at most ten, oldest first. Each is a merge, squashed or rebased commit as it landed.
     */
    public List<String> prerequisites(Changeset change, String onto, PickResult.Conflicted conflict) {
        return change.base()
                .map(base -> held.reading(
                        List.of(base, onto),
                        store -> new Prerequisites(store, held.recent(), id(base), id(onto)).of(conflict.conflicts())))
                .orElse(List.of());
    }

    /** Settles what the rules can of the conflicts that {@link #pick} found. */
    public Resolution resolve(Changeset change, PickResult.Conflicted pick, Committer committer) {
        return held.reading(List.of(), store -> Resolution.of(store, held.recent(), change, pick, committer));
    }

    /** Whether anyone else committed one of the commits that {@code tip} has and {@code targetTip} lacks. */
    public boolean hasCommitsOfOthers(String tip, String targetTip, Committer committer) {
        return held.guarded(() ->
                held.graph().between(id(targetTip), id(tip)).stream().anyMatch(commit -> !committer.committed(commit)));
    }

    /** The commits from {@code onto} to {@code tip}, parents first, each with a trailer that names its author. */
    public List<Credited> withAuthorsCredited(String onto, String tip) {
        return held.guarded(() -> held.graph().between(id(onto), id(tip)).stream()
                .map(commit -> new Credited(commit.getTree().name(), CommitMessages.creditingAuthor(commit)))
                .toList());
    }

    /** The paths that a change adds, edits or deletes, in order. A rename counts as two. */
    public Set<String> pathsOf(Changeset change) {
        return pathsBetween(change.base(), change.tip());
    }

    /** All paths of a commit, in order. */
    public Set<String> paths(String commit) {
        return pathsBetween(Optional.empty(), commit);
    }

    private Set<String> pathsBetween(Optional<String> base, String tip) {
        return held.reading(
                Stream.concat(base.stream(), Stream.of(tip)).toList(),
                store -> store.diff(store.treeOf(base), store.treeOf(id(tip)), "").stream()
                        .map(change -> TreePaths.readable(change.path()))
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    /** The content of a regular file. One that is larger than the limit is an {@link IllegalArgumentException}. */
    public Optional<byte[]> file(String commit, String path, int maxBytes) {
        return held.reading(List.of(commit), store -> {
            var file = Optional.ofNullable(store.file(store.treeOf(id(commit)), TreePaths.raw(path)))
                    .filter(TreeEntry::isRegularFile)
                    .map(TreeEntry::id);
            if (file.filter(blob -> store.size(blob) > maxBytes).isPresent()) {
                throw new IllegalArgumentException(path + " is larger than " + maxBytes + " bytes");
            }
            return file.map(store::bytes);
        });
    }

    /** The id of a commit's tree. */
    public String treeOf(String commit) {
        return held.reading(List.of(commit), store -> store.treeOf(id(commit)).name());
    }

    /**
     * Points a branch at a commit, provided that the branch is where the caller last saw it.
     *
     * @param lease the tip that may be replaced; empty if the branch must not exist yet
     */
    public PushOutcome push(GitRemote to, String branch, String commit, Optional<String> lease) {
        var expected = lease.map(ObjectId::fromString).orElse(ObjectId.zeroId());
        to.beforePush("push " + commit + " to " + branch + " of " + to.name());
        return held.guarded(() -> {
            var outcome = pusher.push(to, branch, id(commit), expected);
            for (int depth : Fetcher.DEPTHS) {
                if (outcome instanceof PushOutcome.Rejected rejected
                        && PushRejections.isForLackOfHistory(rejected.message())) {
                    held.fetcher().commits(held.graph().shallowCommitsBelow(List.of(id(commit))), depth);
                    outcome = pusher.push(to, branch, id(commit), expected);
                }
            }
            return outcome;
        });
    }

    /** Deletes a branch, provided that it is at {@code lease} or gone already. */
    public PushOutcome deleteBranch(GitRemote from, String branch, String lease) {
        from.beforePush("delete " + branch + " of " + from.name());
        return held.guarded(() -> pusher.push(from, branch, ObjectId.zeroId(), id(lease)));
    }

    @Override
    public void close() {
        held.close();
    }
}
