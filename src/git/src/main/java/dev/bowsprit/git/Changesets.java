package dev.bowsprit.git;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/** Works out which commits make up a change. */
final class Changesets {
    /** What a rebase keeps of a commit. */
    private record Authorship(@Nullable String author, String message) {
        static Authorship of(RevCommit commit) {
            var author = commit.getAuthorIdent();
            return new Authorship(
                    author == null ? null : author.getEmailAddress() + " " + author.getWhenAsInstant(),
                    commit.getFullMessage().strip());
        }
    }

    private static final int MAX_REBASE_SECONDS = 60;

    private final History history;

    Changesets(History history) {
        this.history = history;
    }

    /** One commit; for a merge commit, what it brought in. */
    Changeset commit(ObjectId id) {
        var commit = history.commit(id);
        if (commit.getParentCount() < 2) {
            return line(List.of(commit));
        }
        var base = commit.getParent(0);
        return new Changeset(Optional.of(base.name()), id.name(), withoutMerges(history.between(base, id)), true);
    }

    Changeset range(ObjectId excluded, ObjectId tip) {
        var commits = withoutMerges(history.between(excluded, tip));
        return new Changeset(history.mergeBase(excluded, tip).map(ObjectId::name), tip.name(), commits, false);
    }

    /** GitHub does not say how a pull request was merged, so the shape of what landed has to tell. */
    Changeset landed(ObjectId mergeCommit, ObjectId head, int commitCount) {
        var last = history.commit(mergeCommit);
        if (last.equals(head)) {
            return pushedAsItWas(last, commitCount);
        }
        if (last.getParentCount() > 1) {
            boolean isAlone = last.getParentCount() == 2 && last.getParent(1).equals(head);
            return !isAlone && history.between(last.getParent(0), last).stream().anyMatch(head::equals)
                    ? range(last.getParent(0), head)
                    : commit(last);
        }
        return commitCount > 1 ? rebasedOrSquashed(last, head) : commit(last);
    }

    /** A rebase drops merges and empty commits, so the count of commits does not tell where its range begins. */
    private Changeset rebasedOrSquashed(RevCommit last, ObjectId head) {
        var originals = history.between(last, head).stream()
                .map(Authorship::of)
                .collect(Collectors.toCollection(ArrayList::new));
        var rebased = new ArrayDeque<RevCommit>();
        var commit = last;
        while (commit.getParentCount() == 1 && madeTogether(commit, last) && originals.remove(Authorship.of(commit))) {
            rebased.addFirst(commit);
            commit = history.commit(commit.getParent(0));
        }
        return line(rebased.isEmpty() ? List.of(last) : List.copyOf(rebased));
    }

    /** Keeps out the commits of an earlier pull request that this one was stacked on. */
    private static boolean madeTogether(RevCommit commit, RevCommit last) {
        return Math.abs(last.getCommitTime() - commit.getCommitTime()) <= MAX_REBASE_SECONDS;
    }

    /** The base branch was fast-forwarded. Its old tip is what the branch last merged, or else where it began. */
    private Changeset pushedAsItWas(RevCommit head, int commitCount) {
        var commits = new ArrayDeque<RevCommit>();
        for (var commit = head; ; commit = history.commit(commit.getParent(0))) {
            if (commit.getParentCount() > 1) {
                return range(commit.getParent(1), head);
            }
            commits.addFirst(commit);
            if (commits.size() >= commitCount || commit.getParentCount() == 0) {
                return line(List.copyOf(commits));
            }
        }
    }

    private static Changeset line(List<RevCommit> commits) {
        var base = Stream.of(commits.get(0).getParents()).findFirst().map(RevCommit::name);
        return new Changeset(base, commits.get(commits.size() - 1).name(), withoutMerges(commits), false);
    }

    private static List<String> withoutMerges(List<RevCommit> commits) {
        return commits.stream()
                .filter(commit -> commit.getParentCount() < 2)
                .map(RevCommit::name)
                .toList();
    }
}
