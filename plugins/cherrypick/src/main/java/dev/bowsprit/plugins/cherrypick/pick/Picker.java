package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.history.BranchHistory;
import dev.bowsprit.git.pick.Committer;
import dev.bowsprit.git.pick.PickResult;
import dev.bowsprit.git.pick.Resolution;
import dev.bowsprit.git.pick.UnprovedRange;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.PickSummary;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Picks pull requests, one on top of another, onto the tip of one branch. It pushes nothing. */
record Picker(TaskContext context, Clone git, String target, String onto, Committer committer) {
    /** Picks {@code own} and the other merged pull requests in the order in which they landed. */
    PickAttempt pick(PullChange own, List<PullRequest> others) {
        git.fetch(others.stream().flatMap(PullChange::commitsOf).toList());
        // What merged in one backport with the source may have been undone with it, which only a pick can tell.
        Predicate<PullRequest> isAskedAgain =
                pull -> pull.number() == own.pull().number()
                        || !Collections.disjoint(backportsOf(pull), backportsOf(own.pull()));
        var lacking = others.stream()
                .filter(other -> isAskedAgain.test(other) || !isKnownToHaveLanded(other.number()))
                .map(other -> PullChange.landed(context, git, other))
                .filter(other -> isAskedAgain.test(other.pull()) || !targetHas(other));
        var waiting = new ArrayDeque<>(
                inOrderOfLanding(Stream.concat(lacking, Stream.of(own)).toList()));
        var picked = new ArrayList<PullChange>();
        PickResult soFar = new PickResult.AlreadyThere();
        while (!waiting.isEmpty()) {
            var next = waiting.remove();
            var result = git.pick(next.change(), tipOf(soFar), committer);
            if (result instanceof PickResult.Picked clean) {
                picked.add(next);
                soFar = new PickResult.Picked(clean.commit(), clean.tree(), clean.isNetChange() || isNetChange(soFar));
            } else if (result instanceof PickResult.Conflicted conflict
                    && !(isAskedAgain.test(next.pull()) && targetHas(next))) {
                var all = Stream.of(picked, List.of(next), waiting)
                        .flatMap(Collection::stream)
                        .toList();
                var stopped = new PickAttempt(all, next.change(), tipOf(soFar), conflict, waiting.isEmpty());
                return withConflictLast(stopped, conflict, List.copyOf(waiting)).orElse(stopped);
            }
        }
        return new PickAttempt(picked, own.change(), onto, soFar, true);
    }

    /** Empty without a conflict, and if further changes wait behind it. */
    Optional<Resolution> resolve(PickAttempt attempt) {
        return attempt.isWhole() && attempt.result() instanceof PickResult.Conflicted conflict
                ? Optional.of(git.resolve(attempt.change(), conflict, committer))
                : Optional.empty();
    }

    /** Sums the result up. For a conflict it looks for the pull requests that the target lacks, and tries with them. */
    PickSummary summary(
            PullChange own, List<PullRequest> others, PickAttempt attempt, Optional<Resolution> resolution) {
        if (!(attempt.result() instanceof PickResult.Conflicted conflict)) {
            return attempt.result() instanceof PickResult.Picked ? PickSummary.CLEAN : PickSummary.EMPTY;
        }
        var needed = prerequisites(attempt, conflict);
        var together =
                Stream.concat(others.stream(), needed.stream()).distinct().toList();
        return PickSummary.conflict(
                        conflict.paths(),
                        resolution.filter(Resolution::isProposal).map(Resolution::digest))
                .needing(
                        needed.stream().map(PullRequest::number).toList(),
                        needed.stream().map(Picker::describe).toList(),
                        !needed.isEmpty() && together.size() <= BackportRequest.MAX_TOGETHER && isClean(own, together));
    }

    /** Later changes that have nothing to do with the conflict go first, so that one last commit holds all its markers. */
    private Optional<PickAttempt> withConflictLast(
            PickAttempt stopped, PickResult.Conflicted conflict, List<PullChange> later) {
        if (later.isEmpty()) {
            return Optional.empty();
        }
        var paths = new HashSet<>(git.pathsOf(stopped.change()));
        paths.addAll(conflict.paths());
        var tip = stopped.onto();
        for (var next : later) {
            var result = git.pick(next.change(), tip, committer);
            if (result instanceof PickResult.Conflicted || !Collections.disjoint(paths, git.pathsOf(next.change()))) {
                return Optional.empty();
            }
            tip = result instanceof PickResult.Picked clean ? clean.commit() : tip;
        }
        return Optional.of(new PickAttempt(
                stopped.picked(), stopped.change(), tip, git.pick(stopped.change(), tip, committer), true));
    }

    /** GitHub's times are whole seconds. Within one, ancestry decides. A pull request that is still open lands last. */
    private List<PullChange> inOrderOfLanding(List<PullChange> changes) {
        Comparator<PullChange> byTime =
                Comparator.comparing(landed -> landed.pull().closedAt().orElse(Instant.MAX));
        ToLongFunction<PullChange> predecessors = landed -> changes.stream()
                .filter(other -> byTime.compare(other, landed) == 0
                        && git.isKnownAncestor(
                                other.change().tip(), landed.change().tip()))
                .count();
        return changes.size() == 1
                ? changes
                : changes.stream()
                        .map(landed -> Map.entry(landed, predecessors.applyAsLong(landed)))
                        .sorted(Map.Entry.<PullChange, Long>comparingByKey(byTime)
                                .thenComparing(Map.Entry.comparingByValue()))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    /** Whether the branch's history shows the change, which may have been adapted or built upon so that it conflicts. */
    private boolean targetHas(PullChange landed) {
        var tip = landed.change().tip();
        return !landed.change().isRevert()
                && git.search()
                        .between(
                                tip,
                                onto,
                                history -> (git.isKnownAncestor(tip, onto)
                                                && history.revertOf(tip).isEmpty())
                                        || history.copyOf(landed.fingerprint(git))
                                                .filter(BranchHistory.Copy::stands)
                                                .isPresent());
    }

    private List<PullRequest> prerequisites(PickAttempt attempt, PickResult.Conflicted conflict) {
        var commits = git.prerequisites(attempt.change(), attempt.onto(), conflict);
        if (commits.isEmpty()) {
            return List.of();
        }
        var pulls = context.repository().mergedPullRequestsOf(commits);
        var included = attempt.pulls().stream().map(PullRequest::number).toList();
        return commits.stream()
                .flatMap(commit -> Stream.ofNullable(pulls.get(commit)))
                .map(PullRequestSummary::number)
                .distinct()
                .filter(number -> !included.contains(number) && !isKnownToHaveLanded(number))
                .flatMap(number -> PickTask.pullRequest(context, number).stream())
                .toList();
    }

    private boolean isClean(PullChange own, List<PullRequest> others) {
        try {
            var unsigned = Committer.of(committer.name(), committer.email());
            return new Picker(context, git, target, onto, unsigned)
                            .pick(own, others)
                            .result()
                    instanceof PickResult.Picked;
        } catch (UnprovedRange e) {
            return false;
        }
    }

    /** Git cannot recognise a backport that was reworked by hand, but its row shows that it landed. */
    private boolean isKnownToHaveLanded(int number) {
        return Backport.in(context.memoryOf(number), target)
                .filter(row -> !row.request().reverts())
                .filter(row -> row.stage() == BackportStage.MERGED || row.stage() == BackportStage.PRESENT)
                .isPresent();
    }

    /** Those that have merged into the target. */
    private List<Integer> backportsOf(PullRequest source) {
        return Backport.in(context.memoryOf(source.number()), target)
                .map(Backport::merged)
                .orElse(List.of());
    }

    private static String describe(PullRequest pull) {
        var files = pull.files().list();
        return "#%s %s (%s %s, +%s −%s)"
                .formatted(
                        pull.number(),
                        Markdown.plain(pull.title()),
                        files.size(),
                        files.size() == 1 ? "file" : "files",
                        files.stream().mapToInt(ChangedFiles.File::additions).sum(),
                        files.stream().mapToInt(ChangedFiles.File::deletions).sum());
    }

    private String tipOf(PickResult soFar) {
        return soFar instanceof PickResult.Picked picked ? picked.commit() : onto;
    }

    private static boolean isNetChange(PickResult soFar) {
        return soFar instanceof PickResult.Picked picked && picked.isNetChange();
    }
}
