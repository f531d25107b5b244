package dev.bowsprit.git.pick;

import dev.bowsprit.git.objects.ObjectStore;
import dev.bowsprit.git.objects.Unchecked;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * A change to pick, both as commits and as the net difference between two trees.
 *
 * @param base the commit that the net change starts from; empty if it starts from nothing
 * @param tip the commit that the net change ends at
 * @param commits the commits in between, parents first and without merges
 * @param isMerge whether {@code tip} is the merge commit that landed the others, which git picks with {@code -m 1}
 * @param isRevert whether {@code tip} was made up to undo {@code base}, so that no pick names it as an origin
 */
public record Changeset(Optional<String> base, String tip, List<String> commits, boolean isMerge, boolean isRevert) {
    public Changeset {
        commits = List.copyOf(commits);
    }

    public Changeset(Optional<String> base, String tip, List<String> commits, boolean isMerge) {
        this(base, tip, commits, isMerge, false);
    }

    /** The tip, and the base if there is one. */
    public List<String> ends() {
        return Stream.concat(Stream.of(tip), base.stream()).toList();
    }

    /** The change that undoes this one, as one new commit on its tip. The message ends in git's lines for a revert. */
    public Changeset reverted(ObjectStore store, String message, PersonIdent author) {
        var commit = new CommitBuilder();
        commit.setTreeId(store.treeOf(base));
        commit.setParentId(ObjectId.fromString(tip));
        commit.setAuthor(author);
        commit.setCommitter(author);
        commit.setMessage(message + "\n\n" + revertLines());
        var id = store.write(Constants.OBJ_COMMIT, Unchecked.get(commit::build)).name();
        return new Changeset(Optional.of(tip), id, List.of(id), false, true);
    }

    private String revertLines() {
        if (isMerge || commits.isEmpty()) {
            return "This reverts commit %s, reversing\nchanges made to %s.\n".formatted(tip, base.orElseThrow());
        }
        return commits.stream().map(id -> "This reverts commit " + id + ".\n").collect(Collectors.joining());
    }

    /** Commits that follow each other, oldest first. */
    static Changeset of(List<RevCommit> line) {
        return new Changeset(parentOf(line.get(0)), line.get(line.size() - 1).name(), withoutMerges(line), false);
    }

    /** Whether each commit follows the one before, from the base to the tip. */
    boolean isLinear(Function<ObjectId, RevCommit> reader) {
        var previous = base;
        for (var id : commits) {
            if (!parentOf(reader.apply(ObjectId.fromString(id))).equals(previous)) {
                return false;
            }
            previous = Optional.of(id);
        }
        return previous.equals(Optional.of(tip));
    }

    public static Optional<String> parentOf(RevCommit commit) {
        return Stream.of(commit.getParents()).findFirst().map(RevCommit::name);
    }

    static List<String> withoutMerges(List<RevCommit> commits) {
        return commits.stream()
                .filter(commit -> commit.getParentCount() < 2)
                .map(RevCommit::name)
                .toList();
    }
}
