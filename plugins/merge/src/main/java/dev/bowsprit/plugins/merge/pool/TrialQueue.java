package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.pool.AttemptRequest.Purpose;
import dev.bowsprit.plugins.merge.trial.Candidate;
import dev.bowsprit.plugins.merge.trial.Chain;
import dev.bowsprit.plugins.merge.trial.Trial;
import dev.bowsprit.plugins.merge.trial.TrialCleanUp;
import dev.bowsprit.plugins.merge.trial.TrialGit;
import dev.bowsprit.plugins.merge.trial.TrialPlanner;
import dev.bowsprit.plugins.merge.trial.TrialRuns;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.report.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps of a pool that has trials: it keeps their chain going, and says what to ask of a pull request's lane next. */
public final class TrialQueue {
    private final TaskContext context;
    private final String branch;
    private final PoolStore store;
    private final TrialPlanner planner;
    private String tip = "";

    TrialQueue(TaskContext context, String branch) {
        this.context = context;
        this.branch = branch;
        this.store = PoolStore.of(context);
        var config = PoolConfig.of(context);
        var limits = new TrialPlanner.Limits(
                config.extensions().trialDepth(),
                config.trialBatchLimit(),
                config.extensions().retries());
        this.planner = new TrialPlanner(store.chain(branch), limits, this::log);
    }

    /** Has the trial read whose branch or draft has changed. */
    public static List<Effect> afterChange(Context context, String trialBranch) {
        return read(context, run -> run.branch().equals(trialBranch));
    }

    /** A check that has only begun decides nothing. */
    public static List<Effect> afterCheck(Context context, Event check) {
        boolean mayDecide = check.status().stream().noneMatch(status -> status.state() == Status.State.PENDING);
        return mayDecide && PoolConfig.of(context).hasTrials()
                ? read(context, run -> run.commit().equals(check.commit()))
                : List.of();
    }

    /** Has some of the trials that are under way read again. */
    static List<Effect> read(Context context, Predicate<Trial.Run> which) {
        return Chain.runsUnderWay(context.repositoryMemory()).stream()
                .filter(which)
                .map(run -> readAfter(Duration.ZERO, context, run))
                .toList();
    }

    /** Whether the pool has trials, or has had them until now. */
    boolean isAtWork() {
        return PoolConfig.of(context).hasTrials() || !planner.chain().isIdle();
    }

    /** For a repository that no longer has pools. Nobody is told, and the results of trees are kept. */
    void endAll() {
        if (!planner.chain().isIdle()) {
            planner.dropFrom(0, "the merge pool was turned off");
            save();
            context.service(Ci.class).ifPresent(ci -> ci.abortStale(branch, "", Set.of()));
            Chain.stored(context.repositoryMemory(), branch).clear();
        }
    }

    void markUnread(List<String> trialBranches) {
        planner.markUnread(trialBranches);
        save();
    }

    void answered(AttemptRequest request, boolean done) {
        request.dismissal().ifPresent(planner::dismissed);
        if (done && request.purpose() == Purpose.MERGE) {
            planner.merged(request.number());
        } else if (done && request.purpose() == Purpose.CHECK) {
            planner.confirmed(request.number());
        }
        save();
    }

    void abandoned(AttemptRequest request) {
        tip = request.base();
        if (request.tested().isPresent()) {
            planner.dropFrom(0, "a member did not answer");
        }
        answered(request, false);
    }

    /**
     * Does all that needs no lane.
     *
     * @param queue the members that may merge, in order
     * @param unresponsive those that go last and alone
     */
    Optional<AttemptRequest> step(List<PoolEntry> queue, List<Integer> unresponsive, String newTip) {
        tip = newTip;
        var entries = queue.stream()
                .filter(entry ->
                        entry.trial().isPresent() && PoolConfig.of(context).hasTrials() && !tip.isEmpty())
                .map(entry -> entry.on(tip))
                .toList();
        var candidates = entries.stream()
                .flatMap(entry -> entry.asCandidate(unresponsive.contains(entry.number())).stream())
                .toList();
        var runs = new TrialRuns(context, branch, planner, this::log, candidates);
        if (planner.chain().base().isPresent() && !tip.isEmpty()) {
            readBase();
        }
        planner.review(candidates);
        runs.readResults();
        var request = advance(entries, candidates, runs).or(() -> retry(entries));
        if (planner.chain().trials().isEmpty()) {
            planner.forgetBase();
        }
        save();
        var keep = planner.chain().trials().stream()
                .flatMap(trial -> trial.run().stream())
                .map(Trial.Run::batch)
                .collect(Collectors.toSet());
        context.service(Ci.class).ifPresent(ci -> ci.abortStale(branch, tip, keep));
        return request;
    }

    /** Has each trial that has just started read at once, for what reported before it was stored, and at its deadline. */
    List<Effect> reminders() {
        var chain = planner.chain();
        return chain.trials().stream()
                .flatMap(trial -> trial.run().stream())
                .filter(run -> chain.unread().contains(run.branch()))
                .flatMap(run -> Stream.of(Duration.ZERO, Duration.between(context.now(), run.deadline()))
                        .map(delay -> readAfter(delay, context, run)))
                .toList();
    }

    private static Effect readAfter(Duration delay, Context context, Trial.Run run) {
        return PoolTask.start(
                delay, context, new PoolTask.Call(run.batch().branch(), Optional.empty(), List.of(run.branch())));
    }

    /** No trial starts while one is landing: GitHub would test its draft on a base that is halfway there. */
    private Optional<AttemptRequest> advance(List<PoolEntry> entries, List<Candidate> candidates, TrialRuns runs) {
        while (true) {
            planner.review(candidates);
            save();
            var request = dismissal().or(() -> landing(entries)).or(() -> onOwnRun(entries, candidates));
            if (request.isPresent()) {
                return request;
            }
            fill(candidates);
            if (context.environment().isDryRun()) {
                return forgetPlans();
            }
            if (planner.chain().trials().isEmpty() || !runs.startNext(readBase())) {
                return dismissal();
            }
        }
    }

    private void fill(List<Candidate> candidates) {
        var asked = new ArrayList<Trial.Pull>();
        try {
            planner.fill(candidates, pulls -> {
                readBase();
                asked.addAll(pulls);
                return TrialGit.of(context).treesAfter(tip, pulls);
            });
        } catch (Refused e) {
            planner.refused(asked, "GitHub refused it (" + e.getMessage() + ")");
        }
    }

    /** A dry run says once which trials it would start. */
    private Optional<AttemptRequest> forgetPlans() {
        var planned = planner.chain().trials();
        var said = store.history(planned.size()).stream().map(Pools.Step::pulls).toList();
        planned.stream()
                .filter(trial -> !said.contains(trial.numbers()))
                .forEach(trial -> log(Pools.Action.TRIAL, trial.numbers(), Optional.of("a dry run pushes nothing")));
        planner.forgetPlans();
        return dismissal();
    }

    private Optional<AttemptRequest> dismissal() {
        return planner.chain().dismissals().stream()
                .findFirst()
                .map(dismissal -> request(Purpose.DISMISS, dismissal.number()).dismissing(dismissal));
    }

    private Optional<AttemptRequest> landing(List<PoolEntry> entries) {
        return planner.passed().map(trial -> {
            boolean isConfirmed = trial.confirmed() >= trial.members().size();
            int number = trial.numbers().get(isConfirmed ? 0 : trial.confirmed());
            var entry = entries.stream()
                    .filter(it -> it.number() == number)
                    .findFirst()
                    .orElseThrow();
            var batch = trial.run()
                    .map(Trial.Run::batch)
                    .orElseGet(() -> new Batch(branch, tip, List.of(entry.asMember())));
            return request(isConfirmed ? Purpose.MERGE : Purpose.CHECK, number)
                    .testedAs(entry.asTested(entry.needed()), Optional.of(batch));
        });
    }

    /**
     * With no trial ahead, the first in line needs none if outside CI has nothing left to say of it. If only its jobs lack a
     * result and nobody else waits, they are run on the pull request itself.
     */
    private Optional<AttemptRequest> onOwnRun(List<PoolEntry> entries, List<Candidate> candidates) {
        var joining = candidates.stream()
                .filter(Candidate::mayJoin)
                .map(candidate -> candidate.pull().number())
                .toList();
        for (var entry : planner.chain().trials().isEmpty() ? entries : List.<PoolEntry>of()) {
            if (entry.standing() == TestState.PASSING && needsNoOutsideRun(entry)) {
                return Optional.of(
                        request(Purpose.MERGE, entry.number()).testedAs(entry.asTested(List.of()), Optional.empty()));
            }
            if (entry.standing() == TestState.MISSING
                    && Set.of(entry.number()).containsAll(joining)
                    && needsNoOutsideRun(entry)) {
                return Optional.of(request(Purpose.RETEST, entry.number()));
            }
            if (joining.contains(entry.number())) {
                break;
            }
        }
        return Optional.empty();
    }

    /** A rebase leaves merge commits out, so it can change the tree of a head that contains its base. */
    private boolean needsNoOutsideRun(PoolEntry entry) {
        var trial = entry.trial().orElseThrow();
        if (!trial.passedOn().equals(Optional.of(tip))) {
            return trial.terms().awaited().isEmpty();
        }
        try {
            return trial.terms().method() != Merge.Method.REBASE
                    || TrialGit.of(context)
                            .treesAfter(tip, List.of(entry.asPull()))
                            .equals(List.of(Optional.of(context.repository().treeOf(entry.head()))));
        } catch (Refused e) {
            // Its trial meets the same refusal, and tells of it.
            return false;
        }
    }

    private Optional<AttemptRequest> retry(List<PoolEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.standing() == TestState.RETRY)
                .findFirst()
                .map(entry -> request(Purpose.RETEST, entry.number()));
    }

    private Chain.Base readBase() {
        if (!planner.chain().base().flatMap(Chain.Base::commit).equals(Optional.of(tip))) {
            planner.baseIs(tip, context.repository().treeOf(tip));
        }
        return planner.chain().base().orElseThrow();
    }

    /** Runs that have ended are stored as such before their clean-up can begin. */
    private void save() {
        var stored = Chain.stored(context.repositoryMemory(), branch);
        var chain = planner.chain();
        stored.put(Optional.of(chain).filter(any -> !chain.equals(Chain.EMPTY)));
        if (!chain.ended().isEmpty()) {
            context.publish(chain.ended().stream()
                    .map(run -> TrialCleanUp.start(context, run))
                    .toArray(Effect[]::new));
            planner.forgetEnded();
            save();
        }
    }

    private AttemptRequest request(Purpose purpose, int number) {
        return AttemptRequest.of(purpose, branch, number, tip, Optional.empty(), context.now());
    }

    private void log(Pools.Action action, List<Integer> pulls, Optional<String> reason) {
        store.append(new Pools.Step(context.now(), branch, action, tip, pulls, reason));
    }
}
