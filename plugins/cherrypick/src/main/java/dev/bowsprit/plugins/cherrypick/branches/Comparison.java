package dev.bowsprit.plugins.cherrypick.branches;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.history.BranchHistory;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.plugins.cherrypick.model.PickSummary;
import dev.bowsprit.support.report.Backports;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Looks for merged changes on the maintained branches, the newest first, and tries the fixes that are not there. */
final class Comparison {
    /** In one run. The git cache is held meanwhile. */
    private static final int MAX_READS = 100;

    private static final int MAX_FORECASTS = 250;

    private final TaskContext context;
    private final Clone git;
    private final Collection<MaintainedBranch> branches;
    private final Map<Integer, MergedChange> changes = new LinkedHashMap<>();
    private int forecasts;
    private boolean isComplete = true;

    Comparison(TaskContext context, Clone git, Collection<MaintainedBranch> branches) {
        this.context = context;
        this.git = git;
        this.branches = branches;
    }

    /** A change that has just merged may be listed before it has been fetched. */
    static boolean mayMatter(MergedChange change, Collection<MaintainedBranch> branches, Instant now) {
        return branches.stream().anyMatch(branch -> branch.partedBefore(change))
                || change.mergedAt().plus(Duration.ofDays(1)).isAfter(now);
    }

    /** Does a part of the work and stores it. Returns whether that was all. */
    boolean advance() {
        var stored = MergedChange.allIn(context.repositoryMemory());
        stored.stream()
                .filter(change -> mayMatter(change, branches, context.now()))
                .forEach(change -> changes.put(change.number(), withoutObsoleteLooks(change)));
        readNewChanges();
        branches.forEach(this::lookAt);
        context.repositoryMemory()
                .together(memory -> stored.forEach(before -> {
                    var after = changes.get(before.number());
                    if (after == null) {
                        before.remove(memory);
                    } else if (!after.equals(before)) {
                        after.store(memory);
                    }
                }));
        return isComplete;
    }

    private MergedChange withoutObsoleteLooks(MergedChange change) {
        var looks = new TreeMap<>(change.looks());
        looks.keySet()
                .retainAll(branches.stream()
                        .filter(branch -> branch.partedBefore(change))
                        .map(MaintainedBranch::name)
                        .toList());
        return change.with(change.landed(), looks);
    }

    private void readNewChanges() {
        var unread = changes.values().stream()
                .filter(change ->
                        change.landed().isEmpty() && branches.stream().anyMatch(branch -> branch.partedBefore(change)))
                .toList();
        isComplete = unread.size() <= MAX_READS;
        var batch = unread.stream().limit(MAX_READS).toList();
        git.fetch(batch.stream().map(change -> change.merge().head()).toList());
        for (var change : batch) {
            changes.put(
                    change.number(),
                    change.with(Optional.of(Landed.of(context, git, change.number(), change.merge())), Map.of()));
        }
    }

    private void lookAt(MaintainedBranch branch) {
        var later = changes.values().stream().filter(branch::partedBefore).toList();
        var outdated = later.stream()
                .filter(change -> change.landed().isPresent())
                .filter(change -> lastLook(change, branch)
                        .filter(look -> look.onto().equals(branch.tip()))
                        .isEmpty())
                .toList();
        if (outdated.isEmpty() || !hasForecastsLeft()) {
            return;
        }
        var oldest = Collections.min(later, Comparator.comparing(MergedChange::mergedAt));
        var looked = git.search()
                .between(
                        oldest.merge().mergeCommit(),
                        branch.tip(),
                        history -> outdated.stream()
                                .takeWhile(change -> hasForecastsLeft())
                                .map(change -> change.having(branch.name(), look(change, branch, history)))
                                .toList());
        looked.forEach(change -> changes.put(change.number(), change));
    }

    private boolean hasForecastsLeft() {
        isComplete &= forecasts < MAX_FORECASTS;
        return forecasts < MAX_FORECASTS;
    }

    private MergedChange.Look look(MergedChange change, MaintainedBranch branch, BranchHistory history) {
        var landed = change.landed().orElseThrow();
        var copy = history.copyOf(landed.fingerprint());
        if (copy.isPresent() || !change.isFix()) {
            var state = copy.map(found -> found.stands() ? Backports.State.PRESENT : Backports.State.REVERTED);
            return MergedChange.Look.of(branch.tip(), state);
        }
        var missing = Optional.of(Backports.State.MISSING);
        return landed.change()
                .map(commits -> lastLook(change, branch)
                        .filter(look -> look.state().equals(missing)
                                && git.search().picksAlike(commits, look.onto(), branch.tip()))
                        .map(look -> look.movedTo(branch.tip()))
                        .orElseGet(() -> forecast(commits, branch.tip())))
                .orElseGet(() -> MergedChange.Look.of(branch.tip(), missing));
    }

    private MergedChange.Look forecast(Changeset change, String tip) {
        forecasts++;
        var forecast = git.forecast(change, tip);
        var state = forecast.isAlreadyThere() ? Backports.State.PRESENT : Backports.State.MISSING;
        var paths = PickSummary.conflict(forecast.conflicts(), Optional.empty()).files();
        return new MergedChange.Look(tip, Optional.of(state), paths, forecast.hasProposal());
    }

    private static Optional<MergedChange.Look> lastLook(MergedChange change, MaintainedBranch branch) {
        return Optional.ofNullable(change.looks().get(branch.name()));
    }
}
