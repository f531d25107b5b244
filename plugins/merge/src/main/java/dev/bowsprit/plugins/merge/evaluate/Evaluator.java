package dev.bowsprit.plugins.merge.evaluate;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.PullRequest.Mergeability;
import dev.bowsprit.api.github.PullRequest.ReviewDecision;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.plugins.merge.config.PoolConfig;
import dev.bowsprit.plugins.merge.evaluate.Obstacle.Kind;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.Ci;
import dev.bowsprit.support.ci.JobRequirements;
import dev.bowsprit.support.ci.JobResult;
import dev.bowsprit.support.report.Pools;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds everything that keeps an open pull request from merging. */
public final class Evaluator {
    private static final Logger LOG = LoggerFactory.getLogger(Evaluator.class);

    private final Turn turn;
    private final PullRequest pr;
    private final PoolConfig config;
    private final PullState state;

    public Evaluator(Turn turn) {
        this.turn = turn;
        this.pr = turn.pullRequest();
        this.config = PoolConfig.of(turn);
        this.state = new PullState(turn.memory());
    }

    /**
     * Throws {@link RetryLater} on a temporary failure. Any other stops only this pull request, and shows in its status.
     *
     * @param batch the one that the pool of the base branch is testing or merging
     * @param merging whether the batch is being merged, so that its results may stand in for the pull request's own
     * @param tested where the pool has trials, no merge is allowed without it
     */
    public MergeReadiness evaluate(
            List<Pools.Blocker> blockers,
            Optional<Batch> batch,
            boolean merging,
            Optional<TrialReadiness.Tested> tested) {
        var matches = new ArrayList<QueryMatch>();
        try {
            config.queries().forEach(query -> matches.add(QueryMatch.of(query, turn)));
            return pr.baseTip()
                    .map(base -> evaluateOn(base, matches, blockers, batchAndRetries(batch, merging, tested), tested))
                    .orElseGet(() -> MergeReadiness.failed(matches, pr, "its base branch is gone"));
        } catch (RetryLater e) {
            throw e;
        } catch (Refused e) {
            return MergeReadiness.failed(matches, pr, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            LOG.error("Cannot evaluate {}", pr.ref(), e);
            return MergeReadiness.failed(matches, pr, "an error that Bowsprit's log describes");
        }
    }

    private MergeReadiness evaluateOn(
            String base,
            List<QueryMatch> matches,
            List<Pools.Blocker> blockers,
            RequiredJobs.BatchAndRetries batch,
            Optional<TrialReadiness.Tested> tested) {
        var branch = pr.baseBranch();
        var requirements = turn.service(Ci.class).map(ci -> ci.assess(pr, base)).orElse(JobRequirements.NO_JOBS);
        var requiredByGitHub = turn.repository().requiredChecks(branch);
        var contexts = new RequiredContexts(config, branch, requiredByGitHub, requirements.presubmits());
        var checks = new HeadChecks(turn);
        contexts.ignoreRemovedJobs(state.ignoredJobs(), checks);
        var ciStart = new CiStartWait(turn);
        ciStart.note(checks);
        var queue = queuePlace();
        boolean mergesHere = queue == MergeQueue.Place.NO_QUEUE;
        boolean isQueued = queue == MergeQueue.Place.INSIDE;
        var requiredJobs =
                mergesHere ? RequiredJobs.of(contexts, checks, batch) : RequiredJobs.onAnyBase(contexts, checks);
        boolean blocked = !isQueued && isBlocked(requiredByGitHub, requiredJobs);
        var obstacles = new ArrayList<>(Collections.min(matches, Comparator.comparingInt(QueryMatch::distance))
                .unmet());
        requirements
                .brokenConfig()
                .or(contexts::contradiction)
                .map(Kind.ERROR::about)
                .ifPresent(obstacles::add);
        if (hasConflict()) {
            obstacles.add(Kind.CONFLICT.about());
        } else if (mergesHere) {
            ofMethod().ifPresent(obstacles::add);
        }
        config.freezeOn(branch)
                .filter(period -> !config.isExempt(pr))
                .ifPresent(period -> obstacles.add(Kind.FROZEN.about(period.end(), period.reason())));
        if (config.extensions().dependsOn()) {
            obstacles.addAll(new Dependencies(turn).obstacles());
        }
        blockers.stream()
                .filter(issue -> !config.isExempt(pr))
                .forEach(issue -> obstacles.add(Kind.BLOCKER.about(issue.number())));
        Stream.concat(contexts.unmetBy(checks), contexts.unmetSuitesOf(checks)).forEach(obstacles::add);
        obstacles.addAll(requiredJobs.obstacles());
        if (pr.isDraft()) {
            obstacles.add(Kind.DRAFT.about());
        }
        if (blocked && config.blocks() == PoolConfig.Blocks.BLOCK) {
            obstacles.add(Kind.PROTECTED.about());
        }
        if (config.extensions().changesRequestedBlocks()) {
            objectors().forEach(login -> obstacles.add(Kind.CHANGES_REQUESTED.about(login)));
        }
        boolean isBehind = mergesHere && isBehind();
        if (isBehind) {
            obstacles.add(Kind.BEHIND.about(branch));
        } else if (!isQueued
                && config.extensions().requireUpToDate()
                && !turn.repository().changesBetween(pr.head(), base).list().isEmpty()) {
            obstacles.add(Kind.OUTDATED.about(branch));
        }
        state.backoff()
                .get()
                .filter(backoff -> backoff.holds(turn))
                .filter(backoff -> !isQueued || backoff.obstacle().kind() == Kind.UNCONFIRMED)
                .ifPresent(backoff -> obstacles.add(backoff.obstacle()));
        state.ejection()
                .update(known -> known.filter(it -> it.equals(PullState.Note.on(pr, it.text())) && !isRequeuedByHand()))
                .ifPresent(ejection -> obstacles.add(Kind.EJECTED.about(ejection.text())));
        if (obstacles.isEmpty()
                && contexts.requiresNothing()
                && contexts.countsAny()
                && ciStart.awaitsCi(checks, base)) {
            obstacles.add(Kind.NEW_HEAD.about());
        }
        // One that is inside was put there by a writer, or on a writer's word.
        if (obstacles.isEmpty() && queue == MergeQueue.Place.OUTSIDE && !new WritersWord(turn).coversHead()) {
            obstacles.add(Kind.UNVOUCHED.about());
        }
        boolean despiteBlocked = blocked && config.blocks() == PoolConfig.Blocks.PERMIT;
        // GitHub forgets a block whenever the base moves, but not a lack of reviews.
        boolean mayBeRefused = (blocked || lacksReviews()) && config.blocks() != PoolConfig.Blocks.IGNORE;
        var trial = config.hasTrials()
                        && mergesHere
                        && !isBehind
                        && obstacles.stream()
                                .allMatch(obstacle -> obstacle.kind().keepsPlace())
                ? Optional.of(TrialReadiness.of(turn, base, contexts, checks, mayBeRefused))
                : Optional.<TrialReadiness>empty();
        boolean isTested = tested.filter(it -> it.head().equals(pr.head()))
                .filter(it -> trial.map(TrialReadiness::terms).equals(Optional.of(it.terms())))
                .isPresent();
        return new MergeReadiness(
                matches, obstacles, requiredJobs, requirements.presubmits(), despiteBlocked, trial, isTested, queue);
    }

    private RequiredJobs.BatchAndRetries batchAndRetries(
            Optional<Batch> active, boolean merging, Optional<TrialReadiness.Tested> tested) {
        var results =
                new HashMap<>(active.filter(batch -> batch.members().contains(new Batch.Member(pr.number(), pr.head())))
                        .flatMap(batch -> turn.service(Ci.class).map(ci -> ci.resultsOf(batch)))
                        .orElse(Map.of()));
        // The tree may have passed in an earlier trial, with other heads.
        tested.ifPresent(it -> it.jobs()
                .forEach(job -> results.put(job, new JobResult(JobResult.State.PASSED, true, Optional.empty()))));
        return new RequiredJobs.BatchAndRetries(results, merging, config.extensions(), state.retriesAt(pr.head()));
    }

    private MergeQueue.Place queuePlace() {
        boolean isByRule = pr.queuePlace() == MergeQueue.Place.NO_QUEUE
                && turn.repository().requiresMergeQueue(pr.baseBranch());
        return isByRule ? MergeQueue.Place.OUTSIDE : pr.queuePlace();
    }

    /** It takes write access to put a pull request back into GitHub's queue, as it does to comment {@code /requeue}. */
    private boolean isRequeuedByHand() {
        return pr.queuePlace() == MergeQueue.Place.INSIDE
                && pr.lastQueueRemoval().isEmpty();
    }

    private Optional<Obstacle> ofMethod() {
        var methods = config.methodsOf(pr);
        var method = methods.iterator().next();

        if (methods.size() > 1) {
            return Optional.of(Kind.METHOD_LABELS.about());
        }
        if (method == Merge.Method.REBASE && pr.mergeability() == Mergeability.MERGEABLE && !pr.canBeRebased()) {
            return Optional.of(Kind.CANNOT_REBASE.about());
        }
        return turn.repository().mergeMethods().contains(method)
                ? Optional.empty()
                : Optional.of(Kind.METHOD_DISALLOWED.about(method.name().toLowerCase(Locale.ROOT)));
    }

    /** GitHub forgets a conflict whenever the base moves. It stands here until GitHub says that it is gone. */
    private boolean hasConflict() {
        if (pr.mergeability() != Mergeability.UNKNOWN) {
            state.conflict().put(Optional.of(pr.head()).filter(head -> pr.mergeability() == Mergeability.CONFLICTING));
        }
        return state.conflict().get().equals(Optional.of(pr.head()));
    }

    /** GitHub shows one state at a time, so a head stays behind until GitHub finds nothing in its way. */
    private boolean isBehind() {
        var note = PullState.Note.on(pr, "");
        boolean isHidden = pr.isBlocked() || pr.mergeability() != Mergeability.MERGEABLE;
        return state.behind()
                .update(known -> pr.isBehind() ? Optional.of(note) : known.filter(it -> isHidden && it.equals(note)))
                .isPresent();
    }

    /** The collaborators whose last verdict asks for changes. Neither a push nor a comment ends that. */
    private Stream<Login> objectors() {
        var verdicts = new HashMap<Login, Post>();
        pr.posts().stream().filter(Post::isDecisiveReview).forEach(review -> verdicts.put(review.author(), review));
        return verdicts.values().stream()
                .filter(review -> review.hasVerdict(Post.Verdict.CHANGES_REQUESTED))
                .map(Post::author)
                .filter(turn.repository()::isCollaborator);
    }

    /** GitHub gives no reason. A block is ignored if the pool's own status or retests could be its cause. */
    private boolean isBlocked(Set<String> requiredByGitHub, RequiredJobs requiredJobs) {
        boolean mayBeOurs = requiredByGitHub.stream()
                .anyMatch(context -> context.equalsIgnoreCase(HeadChecks.OWN_CONTEXT)
                        || requiredJobs.jobs().containsKey(context));
        return pr.isBlocked() && (lacksReviews() || !mayBeOurs);
    }

    private boolean lacksReviews() {
        return pr.reviewDecision() == ReviewDecision.REVIEW_REQUIRED
                || pr.reviewDecision() == ReviewDecision.CHANGES_REQUESTED;
    }
}
