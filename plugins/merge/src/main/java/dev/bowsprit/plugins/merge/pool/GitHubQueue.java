package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.github.Status.State;
import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.evaluate.StoredValue;
import dev.bowsprit.plugins.merge.evaluate.TestState;
import dev.bowsprit.plugins.merge.pool.AttemptRequest.Purpose;
import dev.bowsprit.plugins.merge.status.TideStatus;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.ci.JobResult;
import dev.bowsprit.support.ci.LaunchResult;
import dev.bowsprit.support.report.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pool of a branch that GitHub's own queue merges into. Each step reads that queue, runs our jobs on its groups, sets
 * their {@code tide} status, and chooses the next member to enqueue. A group holds its entry and all that are ahead.
 *
 * <p>The pool's entries may be out of date, so they alone decide no status. A group passes only after each of its pull
 * requests has been through the merge gate in its own turn, once the jobs have passed.
 */
public final class GitHubQueue {

    /** The queue may show a group a little after its webhook. */
    private static final Duration LAG = Duration.ofSeconds(5);

    /** What the last step saw. {@code order} has the numbers of all entries. */
    record Seen(List<Integer> order, List<Group> groups) {}

    /**
     * A merge group.
     *
     * @param batch what its jobs were started as
     * @param answers for each pull request that has been asked since the jobs passed, or else since the start, whether it was ready
     */
    record Group(
            String commit,
            Optional<Batch> batch,
            boolean jobsPassed,
            Map<Integer, Boolean> answers,
            Optional<Status> shown) {
        static Group at(String commit) {
            return new Group(commit, Optional.empty(), false, Map.of(), Optional.empty());
        }

        Group startedAs(Batch started) {
            return new Group(commit, Optional.of(started), false, answers, shown);
        }

        /** The answers from before then no longer count. */
        Group afterJobsPassed() {
            return jobsPassed ? this : new Group(commit, batch, true, Map.of(), shown);
        }

        Group withAnswer(int number, boolean isReady) {
            var all = new TreeMap<>(answers);
            all.put(number, isReady);
            return new Group(commit, batch, jobsPassed, all, shown);
        }

        Group showing(Status status) {
            return new Group(commit, batch, jobsPassed, answers, Optional.of(status));
        }
    }

    private final TaskContext context;
    private final String branch;
    private final PoolStore store;
    private final StoredValue<Seen> seen;
    private final List<AttemptRequest> requests = new ArrayList<>();

    GitHubQueue(TaskContext context, String branch) {
        this.context = context;
        this.branch = branch;
        this.store = PoolStore.of(context);
        this.seen = store.mergeQueue(branch);
    }

    /** Of all checks, only a merge group names a branch. */
    public static List<Effect> afterCheck(Context context, Event check) {
        return check.branch().stream()
                .flatMap(branch -> {
                    PoolStore.of(context).hasMergeQueue(branch).set(true);
                    return Stream.of(PoolTask.wake(context, branch), PoolTask.wakeAfter(LAG, context, branch));
                })
                .toList();
    }

    /** Finds the groups that no webhook has told of, at no cost in quota while there are none. */
    static Stream<Effect> sweep(Context context) {
        var store = PoolStore.of(context);
        var branches = store.branchesWithMergeQueue();
        var groups = branches.isEmpty()
                ? Set.<String>of()
                : context.repository().branchesUnder(Pools.GROUP_BRANCHES).keySet();
        return branches.stream()
                .filter(branch -> store.mergeQueue(branch).get().isPresent()
                        || groups.stream().anyMatch(name -> name.startsWith(Pools.GROUP_BRANCHES + branch + "/")))
                .map(branch -> PoolTask.wake(context, branch));
    }

    boolean isAtWork() {
        return store.hasMergeQueue(branch).get().isPresent() || seen.get().isPresent();
    }

    void answered(AttemptRequest request, boolean isReady) {
        seen.update(known -> known.map(it -> new Seen(
                it.order(),
                it.groups().stream()
                        .map(group -> group.withAnswer(request.number(), isReady))
                        .toList())));
    }

    /**
     * Does all that needs no lane.
     *
     * @param members those that may merge, in order
     * @param updates is given an evaluation for each member that has gone from the queue
     * @return what lanes are to be asked, most urgent first
     */
    List<AttemptRequest> step(List<PoolEntry> members, Consumer<Effect> updates) {
        var entries = context.repository().mergeQueue(branch);
        var ready = members.stream()
                .filter(member -> member.standing() == TestState.PASSING)
                .toList();
        var known = seen.get().map(Seen::groups).orElse(List.of());
        var groups = new ArrayList<Group>();
        for (int last = 0; last < entries.size(); last++) {
            var held = entries.subList(0, last + 1);
            entries.get(last)
                    .group()
                    .map(found -> known.stream()
                            .filter(group -> group.commit().equals(found.commit()))
                            .findFirst()
                            .orElse(Group.at(found.commit())))
                    .ifPresent(group -> groups.add(advance(group, held, ready)));
        }
        var order = entries.stream().map(MergeQueue.Entry::number).toList();
        seen.put(Optional.of(new Seen(order, groups)).filter(any -> !order.isEmpty()));
        var live = groups.stream().flatMap(group -> group.batch().stream()).collect(Collectors.toSet());
        context.service(Ci.class).ifPresent(ci -> ci.abortStale(branch, "", live));
        for (var member : members) {
            if (!member.is(PoolEntry.Stage.ENQUEUED)) {
                if (member.standing() != TestState.UNREPORTED) {
                    ask(Purpose.ENQUEUE, member.asMember());
                }
            } else if (!order.contains(member.number())) {
                updates.accept(Reevaluation.of(context, member.number()));
            }
        }
        return requests;
    }

    private Group advance(Group group, List<MergeQueue.Entry> held, List<PoolEntry> ready) {
        var pulls = held.stream()
                .filter(entry -> !hasMerged(entry.number()))
                .map(entry -> new Batch.Member(entry.number(), entry.head()))
                .toList();
        var members = ready.stream()
                .filter(member -> pulls.contains(member.asMember()))
                .toList();
        var unready = new ArrayList<>(pulls);
        unready.removeAll(members.stream().map(PoolEntry::asMember).toList());
        for (var pull : unready) {
            if (group.answers().containsKey(pull.number())) {
                return show(group, State.FAILURE, "#" + pull.number() + " is not ready to merge.");
            }
        }
        if (!unready.isEmpty()) {
            return confirm(group, unready);
        }
        var needed =
                members.stream().flatMap(member -> member.needed().stream()).collect(Collectors.toSet());
        if (needed.stream().anyMatch(job -> stateOf(job, resultsOf(group)) == JobResult.State.MISSING)) {
            return start(group, held, needed);
        }
        var results = resultsOf(group);
        var failed = named(results, Set.of(JobResult.State.FAILED, JobResult.State.CONFLICT));
        var running = named(results, Set.of(JobResult.State.RUNNING));
        if (!failed.isEmpty() || !running.isEmpty()) {
            return failed.isEmpty()
                    ? show(group, State.PENDING, "Testing: " + running)
                    : show(group, State.FAILURE, "Did not pass: " + failed);
        }
        var passed = group.afterJobsPassed();
        var unconfirmed = pulls.stream()
                .filter(pull -> !passed.answers().getOrDefault(pull.number(), false))
                .toList();
        return unconfirmed.isEmpty() ? show(passed, State.SUCCESS, "Ready to merge.") : confirm(passed, unconfirmed);
    }

    /** A status that says pending already is left as it is. */
    private Group confirm(Group group, List<Batch.Member> pulls) {
        ask(Purpose.CHECK, pulls.get(0));
        return group.shown().filter(status -> status.state() == State.PENDING).isPresent()
                ? group
                : show(group, State.PENDING, "Confirming that its pull requests are ready.");
    }

    private Group start(Group group, List<MergeQueue.Entry> held, Set<String> needed) {
        var pulls = held.stream()
                .flatMap(entry -> context.repository().item(entry.number()).stream())
                .map(PullRequest.class::cast)
                .toList();
        var base = held.stream()
                .flatMap(entry -> entry.group().stream())
                .findFirst()
                .orElseThrow()
                .base();
        var launch = context.service(Ci.class)
                .map(ci -> ci.startMergeGroup(pulls, base, group.commit(), needed))
                .orElse(new LaunchResult.Impossible("jobs are turned off"));
        if (launch instanceof LaunchResult.Untrusted untrusted) {
            return show(group, State.FAILURE, "#" + untrusted.numbers().get(0) + " needs /ok-to-test.");
        }
        if (launch instanceof LaunchResult.Impossible impossible) {
            return show(group, State.FAILURE, "Cannot be tested: " + impossible.reason());
        }
        var batch = Batch.of(pulls, base).inMergeGroup(group.commit());
        return show(group.startedAs(batch), State.PENDING, "Testing: " + String.join(" ", new TreeSet<>(needed)));
    }

    /** GitHub refuses a status for a group that it has just dropped, and that must not hold up the others. */
    private Group show(Group group, State state, String description) {
        var status = TideStatus.onMergeGroup(state, description);
        try {
            if (!group.shown().equals(Optional.of(status))) {
                context.actions().setStatus(group.commit(), status);
            }
            return group.showing(status);
        } catch (Refused e) {
            context.note("GitHub refused the status of the merge group " + group.commit() + ": " + e.getMessage());
            return group;
        }
    }

    private void ask(Purpose purpose, Batch.Member pull) {
        requests.add(AttemptRequest.aboutHead(purpose, branch, pull, context.now()));
    }

    private boolean hasMerged(int number) {
        return new PullState(context.memoryOf(number))
                .evaluation()
                .get()
                .filter(last -> last.state() == Item.State.MERGED)
                .isPresent();
    }

    private Map<String, JobResult> resultsOf(Group group) {
        return group.batch()
                .flatMap(batch -> context.service(Ci.class).map(ci -> ci.resultsOf(batch)))
                .orElse(Map.of());
    }

    private static JobResult.State stateOf(String job, Map<String, JobResult> results) {
        return results.getOrDefault(job, JobResult.MISSING).state();
    }

    private static String named(Map<String, JobResult> results, Set<JobResult.State> states) {
        return results.keySet().stream()
                .filter(job -> states.contains(stateOf(job, results)))
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
