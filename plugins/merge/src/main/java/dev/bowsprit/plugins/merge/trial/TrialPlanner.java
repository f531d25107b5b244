package dev.bowsprit.plugins.merge.trial;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.support.report.Pools;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which trials a pool has. It changes a copy of the {@link Chain}, and nothing else. */
public final class TrialPlanner {
    /** Of this many members to land or be ejected, how many ejections show that large trials mostly fail. */
    private static final int RECENT = 48;

    private static final int MANY_EJECTIONS = 3;
    private static final int SMALLEST_BATCH = 4;

    /** A single member is tried again {@code retries} times before it is ejected. */
    public record Limits(int depth, int batch, int retries) {}

    /** Is told what belongs into the pool's history. */
    public interface History {
        void add(Pools.Action action, List<Integer> pulls, Optional<String> reason);
    }

    private final Limits limits;
    private final History history;
    private final List<Trial> trials;
    private final List<Trial.Pull> conflicting;
    private final List<Dismissal> dismissals;
    private final List<TrialCleanUp.Leftover> ended;
    private final Set<String> unread;
    private final List<Boolean> recent;
    private Optional<Chain.Base> base;

    public TrialPlanner(Chain chain, Limits limits, History history) {
        this.limits = limits;
        this.history = history;
        this.base = chain.base();
        this.trials = new ArrayList<>(chain.trials());
        this.conflicting = new ArrayList<>(chain.conflicting());
        this.dismissals = new ArrayList<>(chain.dismissals());
        this.ended = new ArrayList<>(chain.ended());
        this.unread = new TreeSet<>(chain.unread());
        this.recent = new ArrayList<>(chain.recent());
    }

    public Chain chain() {
        return new Chain(
                base,
                List.copyOf(trials),
                List.copyOf(conflicting),
                List.copyOf(dismissals),
                List.copyOf(ended),
                List.copyOf(unread),
                List.copyOf(recent));
    }

    /** Drops all trials unless the base has the tree that they build on. Whose commit that is does not matter. */
    public void baseIs(String commit, String tree) {
        base.filter(expected -> !expected.tree().equals(tree)).ifPresent(expected -> {
            boolean afterMerge = expected.commit().isEmpty();
            var reason = afterMerge
                    ? "after a merge, the base does not have the tree that was tested"
                    : "something else moved the base";
            if (afterMerge && trials.isEmpty()) {
                history.add(Pools.Action.DROP, List.of(), Optional.of(reason));
            }
            dropFrom(0, reason);
        });
        base = Optional.of(new Chain.Base(Optional.of(commit), tree));
    }

    /** Drops the trials that no longer stand, and acts on the failure of the first. The candidates are in order. */
    public void review(List<Candidate> candidates) {
        var ranks = candidates.stream().collect(Collectors.toMap(Candidate::pull, Candidate::rank));
        firstWhere(index -> !ranks.keySet().containsAll(trials.get(index).pulls()))
                .ifPresent(index -> dropFrom(index, "a member is no longer ready"));
        var alone = candidates.stream()
                .filter(Candidate::alone)
                .map(Candidate::pull)
                .collect(Collectors.toSet());
        firstWhere(index -> !trials.get(index).isLanding()
                        && trials.get(index).pulls().stream().skip(1).anyMatch(alone::contains))
                .ifPresent(index -> dropFrom(index, "a member now needs a trial of its own"));
        if (!trials.isEmpty()) {
            trials.get(0).failure().ifPresent(this::blameFirst);
        }
        var waiting = waitingAmong(candidates).stream().map(Candidate::pull).toList();
        firstWhere(index -> isOvertaken(index, waiting, ranks))
                .ifPresent(index -> dropFrom(index, "a higher priority goes first"));
    }

    /**
     * Spreads those that wait over the free trials. Nothing is added behind a failure, where it could never land.
     *
     * @param treesAfter the base's tree after each pull request in turn; empty for one that conflicts
     */
    public void fill(List<Candidate> candidates, Function<List<Trial.Pull>, List<Optional<String>>> treesAfter) {
        while (dismissals.isEmpty()
                && trials.stream().allMatch(trial -> trial.failure().isEmpty())) {
            var groups = spread(waitingAmong(candidates));
            if (groups.isEmpty()) {
                return;
            }
            var pulls = Stream.concat(pullsFrom(0), groups.stream().flatMap(List::stream))
                    .toList();
            var trees = treesAfter.apply(pulls);
            int ahead = (int) pullsFrom(0).count();
            var conflicts = IntStream.range(ahead, pulls.size())
                    .filter(index -> trees.get(index).isEmpty())
                    .mapToObj(pulls::get)
                    .toList();
            if (conflicts.isEmpty()) {
                groups.forEach(group -> trials.add(Trial.planned(group.stream()
                        .map(pull -> new Trial.Member(
                                pull, trees.get(pulls.indexOf(pull)).orElseThrow()))
                        .toList())));
            } else if (ahead == 0 && trees.get(0).isEmpty()) {
                dismiss(Dismissal.of(pulls.get(0), Dismissal.Cause.CONFLICT, "it does not apply to the base"));
            } else {
                conflicting.addAll(conflicts);
            }
        }
    }

    /** The trial that may land now. */
    public Optional<Trial> passed() {
        return trials.stream().findFirst().filter(trial -> trial.state() == Pools.TrialState.PASSED);
    }

    public void confirmed(int number) {
        passed().ifPresent(trial -> trials.set(0, trial.afterConfirmationOf(number)));
    }

    /** The trials behind stay valid if the base then has the tree that is expected. */
    public void merged(int number) {
        passed().filter(trial -> trial.numbers().get(0) == number).ifPresent(trial -> {
            base = Optional.of(
                    new Chain.Base(Optional.empty(), trial.members().get(0).tree()));
            remember(false);
            trials.set(0, trial.withoutFirst());
            if (trials.get(0).members().isEmpty()) {
                trials.remove(0);
                conflicting.clear();
            }
        });
    }

    /** Drops a trial and those behind it. Their members wait again, and nobody is blamed. */
    public void dropFrom(int index, String reason) {
        if (index < trials.size()) {
            history.add(
                    Pools.Action.DROP, pullsFrom(index).map(Trial.Pull::number).toList(), Optional.of(reason));
            removeFrom(index);
        }
    }

    /** Sets those aside that were to join a trial, and could not even be built. */
    public void refused(List<Trial.Pull> pulls, String reason) {
        pulls.stream()
                .distinct()
                .filter(pull -> pullsFrom(0).noneMatch(pull::equals))
                .forEach(pull -> dismiss(Dismissal.of(pull, Dismissal.Cause.REFUSED, reason)));
    }

    /** Takes back the trials that have not started, without a word. */
    public void forgetPlans() {
        firstWhere(index -> trials.get(index).state() == Pools.TrialState.STARTING)
                .ifPresent(this::removeFrom);
    }

    public void dismissed(Dismissal dismissal) {
        dismissals.remove(dismissal);
    }

    public void markUnread(List<String> branches) {
        unread.addAll(branches);
    }

    /** For when the clean-up of all that have ended has been started. */
    public void forgetEnded() {
        ended.clear();
    }

    /** For when there are no trials, and so nothing is expected of the base, and nobody is ahead to conflict with. */
    public void forgetBase() {
        base = Optional.empty();
        conflicting.clear();
    }

    Set<String> takeUnread() {
        var branches = Set.copyOf(unread);
        unread.clear();
        return branches;
    }

    void dismiss(Dismissal dismissal) {
        dismissals.add(dismissal);
    }

    /** Puts a later state of a trial in its place. */
    void update(int index, Trial trial) {
        var before = trials.set(index, trial);
        if (!trial.isUnderWay() || trial.run().isEmpty()) {
            end(before);
        }
    }

    private void blameFirst(Trial.Failure failure) {
        var trial = trials.get(0);
        var members = trial.members();
        if (members.size() == 1 && failure.times() <= limits.retries()) {
            trials.set(0, Trial.planned(members));
            return;
        }
        dropFrom(1, "a trial ahead failed");
        removeFrom(0);
        var reason =
                Markdown.series(
                                failure.checks().stream().map(Status::context).limit(3),
                                failure.checks().size(),
                                "and") + " failed in a trial";
        if (members.size() == 1) {
            var pull = members.get(0).pull();
            dismiss(new Dismissal(pull.number(), pull.head(), Dismissal.Cause.FAILED, reason, Optional.of(failure)));
            remember(true);
            return;
        }
        history.add(Pools.Action.SPLIT, trial.numbers(), Optional.of(reason));
        // The last part ends in the tree that has failed, so it will need no run.
        for (int parts = limits.depth() + 1, from = 0; from < members.size(); parts--) {
            int to = from + share(members.size() - from, parts);
            trials.add(Trial.planned(members.subList(from, to)));
            from = to;
        }
    }

    /** A trial that may land is not overtaken: that takes seconds, and stopping halfway would leave an untested tree. */
    private boolean isOvertaken(int index, List<Trial.Pull> waiting, Map<Trial.Pull, Integer> ranks) {
        int lowest = trials.get(index).pulls().stream()
                .mapToInt(pull -> ranks.getOrDefault(pull, 0))
                .max()
                .orElseThrow();
        return (index > 0 || passed().isEmpty())
                && Stream.concat(pullsFrom(index + 1), waiting.stream())
                        .anyMatch(pull -> ranks.getOrDefault(pull, 0) < lowest);
    }

    private List<List<Trial.Pull>> spread(List<Candidate> waiting) {
        var groups = new ArrayList<List<Trial.Pull>>();
        for (int free = limits.depth() - trials.size(), from = 0; free > 0 && from < waiting.size(); free--) {
            var rest = waiting.subList(from, waiting.size());
            long willing =
                    rest.stream().takeWhile(candidate -> !candidate.alone()).count();
            int size = (int) Math.min(Math.max(1, willing), Math.min(batchLimit(), share(rest.size(), free)));
            groups.add(rest.subList(0, size).stream().map(Candidate::pull).toList());
            from += size;
        }
        return groups;
    }

    /** While many fail, a trial adds only as many as one round of splitting can tell apart, unless that is too few to pay. */
    private int batchLimit() {
        int parts = limits.depth() + 1;
        boolean shrinks = parts >= SMALLEST_BATCH && Collections.frequency(recent, true) >= MANY_EJECTIONS;
        return shrinks ? Math.min(limits.batch(), parts) : limits.batch();
    }

    private List<Candidate> waitingAmong(List<Candidate> candidates) {
        var placed = Stream.concat(pullsFrom(0), conflicting.stream()).collect(Collectors.toSet());
        return candidates.stream()
                .filter(candidate -> candidate.mayJoin() && !placed.contains(candidate.pull()))
                .filter(candidate -> dismissals.stream()
                        .noneMatch(it -> it.number() == candidate.pull().number()))
                .toList();
    }

    private void removeFrom(int index) {
        var dropped = trials.subList(index, trials.size());
        dropped.forEach(this::end);
        dropped.clear();
        conflicting.clear();
    }

    private void end(Trial trial) {
        trial.run()
                .filter(run -> trial.isUnderWay())
                .ifPresent(run -> ended.add(new TrialCleanUp.Leftover(run.branch(), run.commit())));
    }

    private void remember(boolean ejected) {
        recent.add(ejected);
        recent.subList(0, Math.max(0, recent.size() - RECENT)).clear();
    }

    private Stream<Trial.Pull> pullsFrom(int index) {
        return trials.stream().skip(index).flatMap(trial -> trial.pulls().stream());
    }

    private OptionalInt firstWhere(IntPredicate test) {
        return IntStream.range(0, trials.size()).filter(test).findFirst();
    }

    private static int share(int count, int parts) {
        return (count + parts - 1) / parts;
    }
}
