package dev.bowsprit.plugins.cherrypick.model;

import dev.bowsprit.api.Memory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The state of one pull request's backport to one branch.
 *
 * @param pull the latest backport pull request, whatever became of it
 * @param issue the open issue that asks for a backport by hand
 * @param trial the forecast while waiting, and afterwards the latest conflict
 * @param failure why it failed, as one line of Markdown
 * @param commit the commit that brought the change to the target; until then, the one that the pull request started from
 * @param mergedBefore backports that have merged, and whose change has been reverted or asked for again since
 */
public record Backport(
        BackportRequest request,
        BackportStage stage,
        Optional<Integer> pull,
        Optional<Integer> issue,
        Optional<PickSummary> trial,
        Optional<String> failure,
        Optional<String> commit,
        List<Integer> mergedBefore) {

    private static final String KEY = "backport/";

    /** The backports in the memory of a source pull request, in order of target. */
    public static List<Backport> allIn(Memory memory) {
        return List.copyOf(memory.list(KEY, Backport.class).values());
    }

    public static Optional<Backport> in(Memory memory, String target) {
        return memory.get(keyOf(target), Backport.class);
    }

    public static String keyOf(String target) {
        return KEY + target;
    }

    public static Backport of(BackportRequest request, BackportStage stage) {
        return new Backport(
                request,
                stage,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    public String target() {
        return request.target();
    }

    public boolean isCarriedBy(int number) {
        return pull.equals(Optional.of(number));
    }

    /** Every backport that has merged, whatever became of its change. */
    public List<Integer> merged() {
        return stage == BackportStage.MERGED
                ? Stream.concat(mergedBefore.stream(), pull.stream()).distinct().toList()
                : mergedBefore;
    }

    /** Whether somebody has asked again since a run began. That request has a run of its own, which gives the answer. */
    public boolean isAskedAgainSince(Optional<BackportRequest> atTheStart) {
        return stage == BackportStage.PICKING
                && !atTheStart.map(request::isSameAskingAs).orElse(true);
    }

    /**
     * What a new request comes to. It takes no pull request out of a backport that is open or being made, and no chain
     * from one that has not reached its pull request.
     */
    public BackportRequest joinedWith(BackportRequest newer) {
        boolean isPicking = stage == BackportStage.PICKING;
        var chained = isPicking && newer.later().isEmpty() ? newer.along(request.branches()) : newer;
        return isPicking || stage.hasOpenPull() ? chained.alsoWith(request.with()) : newer;
    }

    /** A chain that was withdrawn does not come back with a backport that exists all the same. */
    public Backport withoutWhatWasWithdrawn() {
        return stage.isWithdrawn()
                ? withRequest(request.along(List.of(target())).because(""))
                : this;
    }

    public Backport at(BackportStage next) {
        var before = next == stage ? mergedBefore : merged();
        return new Backport(request, next, pull, issue, trial, Optional.empty(), commit, before);
    }

    public Backport failed(String reason) {
        return new Backport(
                request, BackportStage.FAILED, pull, issue, trial, Optional.of(reason), commit, mergedBefore);
    }

    public Backport withRequest(BackportRequest newer) {
        return new Backport(newer, stage, pull, issue, trial, failure, commit, mergedBefore);
    }

    public Backport withPull(int number) {
        var known = commit.filter(id -> isCarriedBy(number));
        return new Backport(request, stage, Optional.of(number), issue, trial, failure, known, mergedBefore);
    }

    public Backport withIssue(Optional<Integer> number) {
        return new Backport(request, stage, pull, number, trial, failure, commit, mergedBefore);
    }

    public Backport withTrial(Optional<PickSummary> latest) {
        return new Backport(request, stage, pull, issue, latest, failure, commit, mergedBefore);
    }

    public Backport withCommit(Optional<String> id) {
        return new Backport(request, stage, pull, issue, trial, failure, id, mergedBefore);
    }
}
