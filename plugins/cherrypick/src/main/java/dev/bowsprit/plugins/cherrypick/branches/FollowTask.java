package dev.bowsprit.plugins.cherrypick.branches;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.git.history.BranchHistory;
import dev.bowsprit.git.pick.MergedPull;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.pick.PullChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** After a branch has moved, looks whether a commit there has made one of its backports, or has reverted one. */
public final class FollowTask {
    /**
     * To the source: {@code commit} brought its change to the branch, where it stands or has been reverted.
     *
     * @param before the stage at which its row was looked at
     */
    public record Found(String target, BackportStage before, String commit, boolean stands) {}

    /** What the task needs of a row and its source, so that it makes no request for them. */
    record Entry(int source, MergedPull merge, Instant mergedAt, BackportStage stage, Optional<String> commit) {}

    public static final Task<String> TASK = Task.of("follow", String.class, FollowTask::run);
    public static final Signal<Found> FOUND = new Signal<>("found", Found.class);

    private final TaskContext context;
    private final Clone git;
    private final BranchHistory history;

    private FollowTask(TaskContext context, Clone git, BranchHistory history) {
        this.context = context;
        this.git = git;
        this.history = history;
    }

    /** A backport may have been reverted by the time that its merge is heard of. */
    public static Optional<Effect> update(Turn turn, Backport row) {
        var pr = turn.pullRequest();
        var merge = PullChange.mergeOf(pr)
                .filter(known -> pr.isMerged() && !row.request().reverts());
        merge.ifPresent(known -> turn.repositoryMemory()
                .put(
                        prefix(row.target()) + pr.number(),
                        new Entry(pr.number(), known, pr.closedAt().orElse(turn.now()), row.stage(), row.commit())));
        return merge.filter(known ->
                        row.stage() == BackportStage.MERGED && row.commit().isPresent())
                .map(known -> start(turn, row.target()));
    }

    public static Optional<Effect> startIfAsked(Context context, String branch) {
        return context.repositoryMemory()
                        .latest(prefix(branch), Optional.empty(), 1, Entry.class)
                        .isEmpty()
                ? Optional.empty()
                : Optional.of(start(context, branch));
    }

    private static Effect start(Context context, String branch) {
        return Effects.start(TASK, "follow " + context.repository().name() + " " + branch, branch);
    }

    private static List<Effect> run(TaskContext context, String branch) {
        var entries = context.repositoryMemory().list(prefix(branch), Entry.class).values().stream()
                .filter(entry -> entry.stage() != BackportStage.PICKING)
                .sorted(Comparator.comparing(Entry::mergedAt))
                .toList();
        if (entries.isEmpty()) {
            return List.of();
        }
        try (var git = SharedCache.open(context)) {
            var oldest = entries.get(0).merge().mergeCommit();
            return git.fetchBranch(context.actions().remote(), branch, oldest)
                    .map(tip -> git.search()
                            .between(
                                    oldest,
                                    tip,
                                    history -> new FollowTask(context, git, history).news(branch, entries)))
                    .orElse(List.of());
        } catch (Refused e) {
            context.note("could not look at " + branch + ": " + e.getMessage());
            return List.of();
        }
    }

    private List<Effect> news(String branch, List<Entry> entries) {
        git.fetch(entries.stream()
                .filter(entry -> !hasLanded(entry))
                .flatMap(entry ->
                        Stream.of(entry.merge().mergeCommit(), entry.merge().head()))
                .toList());
        var effects = new ArrayList<Effect>();
        for (var entry : entries) {
            (hasLanded(entry) ? sinceLanding(entry, entry.commit().orElseThrow()) : newCopy(entry))
                    .map(copy -> new Found(branch, entry.stage(), copy.commit(), copy.stands()))
                    .ifPresent(found -> effects.add(
                            Effects.send(FOUND, context.repository().name().item(entry.source()), found)));
        }
        return effects;
    }

    private static boolean hasLanded(Entry entry) {
        return entry.commit().isPresent() && hadChange(entry.stage());
    }

    private static boolean hadChange(BackportStage stage) {
        return stage == BackportStage.MERGED || stage == BackportStage.PRESENT || stage == BackportStage.REVERTED;
    }

    /** A revert names the backport, or else it is the backport of a revert and names the source. */
    private Optional<BranchHistory.Copy> sinceLanding(Entry entry, String landed) {
        var revert = history.revertOf(landed)
                .or(() -> history.revertOf(entry.merge().mergeCommit())
                        .filter(commit -> !git.isKnownAncestor(commit, landed)))
                .or(() -> revertOfAnEarlierPart(entry, landed));
        var madeAgain = revert.flatMap(commit ->
                copyOf(entry).filter(copy -> copy.stands() && git.isKnownAncestor(commit, copy.commit())));
        boolean isNews = revert.isPresent() != (entry.stage() == BackportStage.REVERTED);
        return madeAgain.or(
                () -> Optional.of(new BranchHistory.Copy(landed, revert)).filter(copy -> isNews));
    }

    /** Of several commits that landed one by one, a row knows only the last. */
    private Optional<String> revertOfAnEarlierPart(Entry entry, String landed) {
        var reverts = history.revertedJustBefore(landed);
        if (reverts.isEmpty()) {
            return Optional.empty();
        }
        var pulls = context.repository()
                .mergedPullRequestsOf(Stream.concat(Stream.of(landed), reverts.keySet().stream())
                        .toList());
        var backport = pulls.get(landed);
        if (backport == null) {
            return copyOf(entry).filter(copy -> copy.commit().equals(landed)).flatMap(BranchHistory.Copy::revert);
        }
        return reverts.keySet().stream()
                .filter(commit -> pulls.containsKey(commit) && pulls.get(commit).number() == backport.number())
                .findFirst()
                .map(reverts::get);
    }

    /** A copy that was there when a backport was opened has been undone, or the backport would change nothing. */
    private Optional<BranchHistory.Copy> newCopy(Entry entry) {
        if (entry.stage() == BackportStage.MERGED
                || (entry.stage().hasOpenPull() && entry.commit().isEmpty())) {
            return Optional.empty();
        }
        return copyOf(entry)
                .filter(copy -> copy.stands() || entry.stage() == BackportStage.PRESENT)
                .filter(copy -> entry.commit()
                        .filter(base -> git.isKnownAncestor(copy.commit(), base))
                        .isEmpty());
    }

    private Optional<BranchHistory.Copy> copyOf(Entry entry) {
        return history.copyOf(
                Landed.of(context, git, entry.source(), entry.merge()).fingerprint());
    }

    /** No branch has a space in its name. */
    private static String prefix(String branch) {
        return "followed/" + branch + " ";
    }
}
