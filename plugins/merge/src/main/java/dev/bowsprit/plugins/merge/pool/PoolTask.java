package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.StoredValue;
import dev.bowsprit.plugins.merge.pool.AttemptRequest.Purpose;
import dev.bowsprit.plugins.merge.trial.Chain;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.report.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Takes the next step for the pool of one branch: it starts a batch or trials, or asks one pull request to retest or merge.
 * Runs for one pool never overlap, and none takes a step while a request is open.
 */
public final class PoolTask {
    /**
     * Asks for a run, and may bring the answer to a request.
     *
     * @param changedTrials the branches of trials that are to be read again
     */
    public record Call(String branch, Optional<AttemptRequest.Answer> answer, List<String> changedTrials) {}

    public static final Task<Call> TASK = Task.of(
                    "pool", Call.class, (context, call) -> new PoolTask(context, call.branch()).run(call))
            .evenIfOff();

    /** How long GitHub may go on showing the tip from before a merge. */
    private static final Duration LAG = Duration.ofSeconds(30);

    /** How long the pool waits for its members to be evaluated on a new base. */
    private static final Duration REEVALUATION_WAIT = Duration.ofSeconds(10);

    private final TaskContext context;
    private final String branch;
    private final PoolStore store;
    private final StoredValue<AttemptRequest> openRequest;
    private final Batches batches;
    private final TrialQueue trials;
    private final GitHubQueue gitHubQueue;

    private PoolTask(TaskContext context, String branch) {
        this.context = context;
        this.branch = branch;
        this.store = PoolStore.of(context);
        this.batches = new Batches(context, branch);
        this.trials = new TrialQueue(context, branch);
        this.gitHubQueue = new GitHubQueue(context, branch);
        this.openRequest = store.openRequest(branch);
    }

    /** Has the trials ended where pools have been turned off. No sweep or webhook reaches such a repository. */
    public static void endLeftTrials(Environment environment) {
        for (var repo : environment.repositories()) {
            if (!PoolConfig.isOn(environment, repo) && environment.serves(Optional.of(repo))) {
                Chain.busyBranches(environment.memoryOf(repo))
                        .forEach(branch -> environment.publish(
                                repo, start(Duration.ZERO, repo, new Call(branch, Optional.empty(), List.of()))));
            }
        }
    }

    static Effect wake(Context context, String branch) {
        return wakeAfter(Duration.ZERO, context, branch);
    }

    static Effect wakeAfter(Duration delay, Context context, String branch) {
        return start(delay, context, new Call(branch, Optional.empty(), List.of()));
    }

    static Effect start(Duration delay, Context context, Call call) {
        return start(delay, context.repository().name(), call);
    }

    private static Effect start(Duration delay, RepoName repo, Call call) {
        return Effects.startAfter(delay, TASK, repo.key() + ":" + call.branch(), call);
    }

    /** An open request is sent again, since a crash may have come before it was sent. */
    private List<Effect> run(Call call) {
        if (!PoolConfig.isOn(context)) {
            trials.endAll();
            return List.of();
        }
        if (!call.changedTrials().isEmpty()) {
            trials.markUnread(call.changedTrials());
        }
        call.answer().ifPresent(this::close);
        openRequest
                .get()
                .filter(open -> !context.now().isBefore(open.abandonedAt()))
                .ifPresent(this::abandon);
        return openRequest.get().map(this::send).orElseGet(this::step);
    }

    private List<Effect> step() {
        store.isFrozen(branch).put(PoolConfig.of(context).freezeOn(branch).map(period -> true));
        boolean blocked = store.isBlocked(branch);
        // A lane that does not answer must not keep the head of the queue.
        var unresponsive = unresponsive();
        var queue = store.queue(branch).stream()
                .filter(member -> !blocked || member.priority().exempt())
                .sorted(Comparator.comparingInt(member -> unresponsive.indexOf(member.number())))
                .toList();
        if (gitHubQueue.isAtWork()) {
            return stepWithGitHubsQueue(queue, unresponsive);
        }
        var upToDate = queue.stream()
                .filter(member -> !member.is(PoolEntry.Stage.BEHIND))
                .toList();
        var effects = new ArrayList<>(stepAmong(upToDate, unresponsive));
        if (openRequest.get().isEmpty()) {
            new BranchUpdater(context, branch).next(queue).map(this::update).ifPresent(effects::addAll);
        }
        return effects;
    }

    private List<Effect> update(PoolEntry member) {
        return open(AttemptRequest.aboutHead(Purpose.UPDATE, branch, member.asMember(), context.now()));
    }

    /** Ends any trials and batch from before the branch required that queue. */
    private List<Effect> stepWithGitHubsQueue(List<PoolEntry> queue, List<Integer> unresponsive) {
        store.activeBatch(branch).clear();
        var effects = new ArrayList<Effect>();
        if (!store.chain(branch).isIdle()) {
            effects.addAll(stepWithTrials(List.of(), unresponsive));
        }
        var requests = gitHubQueue.step(queue, effects::add);
        requests.stream()
                .filter(any -> openRequest.get().isEmpty())
                .min(Comparator.comparingInt(request -> unresponsive.indexOf(request.number())))
                .ifPresent(request -> effects.addAll(open(request)));
        return effects;
    }

    private List<Effect> stepAmong(List<PoolEntry> queue, List<Integer> unresponsive) {
        if (trials.isAtWork()) {
            return stepWithTrials(queue, unresponsive);
        }
        boolean needsJobs = queue.stream().anyMatch(member -> !member.needed().isEmpty())
                || store.activeBatch(branch).get().isPresent();
        var base = store.base(branch);
        if (!needsJobs && base.get().isEmpty()) {
            return plan(queue, "");
        }
        var tip = context.repository().branchTip(branch).orElse("");
        if (needsJobs && isRecent(store.lastMergedInto(branch), tip, LAG)) {
            return List.of(wakeAfter(Duration.ofSeconds(1), context, branch));
        }
        base.update(known -> known.filter(it -> it.commit().equals(tip))
                .or(() -> Optional.of(new PoolStore.Tip(tip, context.now()))));
        var effects = batches.review(queue, tip)
                .map(passed -> mergeNextOf(passed, tip))
                .orElseGet(() -> planOn(queue, tip));
        if (!needsJobs) {
            base.clear();
        }
        return effects;
    }

    private List<Effect> stepWithTrials(List<PoolEntry> queue, List<Integer> unresponsive) {
        var tip = context.repository().branchTip(branch).orElse("");
        if (isRecent(store.lastMergedInto(branch), tip, LAG)) {
            return List.of(wakeAfter(Duration.ofSeconds(1), context, branch));
        }
        store.activeBatch(branch).clear();
        var request = trials.step(queue, unresponsive, tip);
        var effects = new ArrayList<>(trials.reminders());
        request.map(this::open).ifPresent(effects::addAll);
        if (request.isEmpty()) {
            var all = store.queue(branch);
            var chain = store.chain(branch);
            queue.stream()
                    .filter(member -> !member.shown().equals(member.positionIn(all, Optional.empty(), chain)))
                    .forEach(member -> effects.add(Reevaluation.of(context, member.number())));
        }
        return effects;
    }

    private List<Effect> mergeNextOf(ActiveBatch passed, String tip) {
        var members = passed.numbers();
        return passed.checked() < members.size()
                ? request(Purpose.CHECK, members.get(passed.checked()), tip, Optional.of(passed.batch()))
                : request(Purpose.MERGE, members.get(passed.merged()), tip, Optional.of(passed.batch()));
    }

    /** Also has the members evaluated again whose statuses no longer fit the base or their position. */
    private List<Effect> planOn(List<PoolEntry> queue, String tip) {
        var onTip = queue.stream().map(member -> member.on(tip)).toList();
        boolean waits = !onTip.equals(queue) && isRecent(store.base(branch), tip, REEVALUATION_WAIT);
        var effects =
                new ArrayList<>(waits ? List.of(wakeAfter(REEVALUATION_WAIT, context, branch)) : plan(onTip, tip));
        var all = store.queue(branch);
        var active = store.activeBatch(branch).get();
        queue.stream()
                .filter(member -> !member.on(tip).equals(member)
                        || !member.shown().equals(member.positionIn(all, active, Chain.EMPTY)))
                .forEach(member -> effects.add(Reevaluation.of(context, member.number())));
        return effects;
    }

    private List<Effect> plan(List<PoolEntry> queue, String tip) {
        int batchLimit = PoolConfig.of(context).batchLimit();
        return new PoolPlanner(queue, batches.membersAmong(queue), batches.suspectsAmong(queue), batchLimit)
                .next(unresponsive())
                .map(step -> step.members().size() > 1
                        ? batches.start(step.members(), tip)
                        : request(step.purpose(), step.members().get(0).number(), tip, Optional.empty()))
                .orElse(List.of());
    }

    private List<Effect> request(Purpose purpose, int number, String base, Optional<Batch> batch) {
        return open(AttemptRequest.of(purpose, branch, number, base, batch, context.now()));
    }

    private List<Effect> open(AttemptRequest request) {
        openRequest.set(request);
        return send(request);
    }

    private List<Effect> send(AttemptRequest request) {
        return List.of(
                Effects.send(AttemptRequest.SIGNAL, context.repository().name().item(request.number()), request),
                wakeAfter(Duration.between(context.now(), request.abandonedAt()), context, branch));
    }

    private void close(AttemptRequest.Answer answer) {
        openRequest.get().filter(open -> open.id().equals(answer.id())).ifPresent(request -> {
            boolean done = answer.outcome() == AttemptRequest.Outcome.DONE;
            if (done && request.purpose() == Purpose.MERGE) {
                store.lastMergedInto(branch).set(new PoolStore.Tip(answer.base(), context.now()));
                batches.merged(request);
            } else if (done && request.purpose() == Purpose.CHECK) {
                batches.checked(request);
            } else if (done && request.purpose() == Purpose.UPDATE) {
                new BranchUpdater(context, branch).accepted(request);
            }
            if (request.purpose() == Purpose.CHECK) {
                gitHubQueue.answered(request, done);
            }
            trials.answered(request, done);
            if (answer.error().isPresent() || (done && request.purpose() != Purpose.CHECK)) {
                log(request, answer.base(), answer.error());
            }
            end(request, true);
        });
    }

    private void abandon(AttemptRequest request) {
        log(request, request.base(), Optional.of("the pull request's turn did not come to an end"));
        request.batch()
                .filter(batch -> request.tested().isEmpty() && !batch.base().isEmpty())
                .ifPresent(batches::split);
        trials.abandoned(request);
        end(request, false);
    }

    private void end(AttemptRequest request, boolean answered) {
        var numbers = new ArrayList<>(unresponsive());
        numbers.removeIf(
                other -> other == request.number() || store.entry(other).isEmpty());
        if (!answered) {
            numbers.add(request.number());
        }
        store.unresponsive(branch)
                .put(Optional.of(new PoolStore.Unresponsive(numbers)).filter(any -> !numbers.isEmpty()));
        openRequest.clear();
    }

    private List<Integer> unresponsive() {
        return store.unresponsive(branch)
                .get()
                .map(PoolStore.Unresponsive::numbers)
                .orElse(List.of());
    }

    private void log(AttemptRequest request, String base, Optional<String> error) {
        store.append(new Pools.Step(context.now(), branch, request.action(), base, List.of(request.number()), error));
    }

    private boolean isRecent(StoredValue<PoolStore.Tip> stored, String tip, Duration span) {
        return stored.get()
                .filter(known -> known.commit().equals(tip)
                        && context.now().isBefore(known.time().plus(span)))
                .isPresent();
    }
}
