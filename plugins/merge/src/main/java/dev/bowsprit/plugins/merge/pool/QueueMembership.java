package dev.bowsprit.plugins.merge.pool;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.github.MergeQueue.Place;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.merge.evaluate.HeadChecks;
import dev.bowsprit.plugins.merge.evaluate.MergeReadiness;
import dev.bowsprit.plugins.merge.evaluate.Obstacle.Kind;
import dev.bowsprit.plugins.merge.evaluate.PullState;
import dev.bowsprit.plugins.merge.evaluate.StoredValue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps a pull request in GitHub's merge queue for as long as it is ready, and finds out why it has left. It goes by the
 * pull request and its timeline, so a lost webhook only delays. One that was never ready is left alone.
 */
record QueueMembership(Turn turn) {
    /** How long GitHub's reads may lag behind an entry, a removal or a merge. */
    private static final Duration LAG = Duration.ofMinutes(1);

    private static final Duration LOOK_AGAIN = Duration.ofSeconds(5);

    /**
     * That it was ready, and entered the queue or was seen in it.
     *
     * @param earlierRemoval the id of the last removal before that
     * @param missed when a read first found it outside, with no removal to explain that
     */
    record Stay(PullState.Note at, Optional<String> earlierRemoval, Optional<Instant> missed) {}

    boolean isEnqueued() {
        return stay().get().isPresent();
    }

    /** Call {@link #enqueued} with the result once GitHub has agreed. */
    Stay beforeEntering() {
        return new Stay(here(), turn.pullRequest().lastQueueRemoval().map(MergeQueue.Removal::id), Optional.empty());
    }

    void enqueued(Stay stay) {
        stay().set(stay);
    }

    void forget() {
        stay().clear();
        wasReady().clear();
    }

    /** Takes note of an evaluation, and dequeues a pull request that has stopped being ready. */
    Optional<Effect> follow(MergeReadiness readiness) {
        boolean isInside = readiness.queue() == Place.INSIDE;
        if (!readiness.hasQueue()) {
            forget();
        } else if (readiness.allowsMerge()) {
            wasReady().set(true);
            stay().update(known -> isInside
                    ? Optional.of(new Stay(here(), known.flatMap(Stay::earlierRemoval), Optional.empty()))
                    : known.filter(it -> it.at().equals(here())));
        } else if (isEnqueued() || (isInside && wasReady().get().isPresent())) {
            stay().clear();
            return Optional.of(Effects.dequeued().because("it is no longer ready to merge"));
        }
        return Optional.empty();
    }

    /** All that the turn has to do, if the pull request has gone from the queue and Bowsprit did not remove it. */
    Optional<List<Effect>> afterRemoval(MergeReadiness readiness) {
        var found = stay().get()
                .filter(it -> readiness.queue() == Place.OUTSIDE && it.at().equals(here()));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        var stay = found.get();
        var removal = turn.pullRequest()
                .lastQueueRemoval()
                .filter(it -> !stay.earlierRemoval().equals(Optional.of(it.id())))
                .filter(it -> !Set.of("merge", "merged", "already_merged").contains(it.reason()));
        var missed = stay.missed().orElse(turn.now());
        if (removal.isEmpty() && turn.now().isBefore(missed.plus(LAG))) {
            stay().set(new Stay(stay.at(), stay.earlierRemoval(), Optional.of(missed)));
            return Optional.of(Reevaluation.join(
                    new ReadinessRecorder(turn).record(readiness),
                    Reevaluation.after(LOOK_AGAIN, turn, turn.item().number())));
        }
        stay().clear();
        return removal.filter(it -> isEjection(it, readiness)).map(this::eject);
    }

    /** One that fails its group's {@code tide} because it has just been held is not to blame. */
    private boolean isEjection(MergeQueue.Removal removal, MergeReadiness readiness) {
        return isByHand(removal)
                ? !turn.isBot(removal.actor()) && !readiness.has(Kind.DRAFT)
                : readiness.allowsMerge() || readiness.has(Kind.CONFLICT) || readiness.has(Kind.UNVOUCHED);
    }

    private List<Effect> eject(MergeQueue.Removal removal) {
        var cause = switch (removal.reason()) {
            case "failed_checks", "ci_failure" -> "its checks failed";
            case "checks_timed_out", "ci_timeout" -> "its checks timed out";
            case "" -> "no reason given";
            default -> removal.reason().replace('_', ' ');
        };
        var failed = removal.group().stream().flatMap(this::failedOn).toList();
        var who = isByHand(removal) ? removal.actor().toString() : "GitHub";
        return Ejections.eject(
                turn,
                isByHand(removal) ? who + " removed it from the merge queue" : "GitHub removed it (" + cause + ")",
                Markdown.plain(who + " removed it (" + cause + ")."),
                failed);
    }

    /** The pool's own status says which jobs failed, even if their statuses were still on their way. */
    private Stream<Status> failedOn(String group) {
        return turn.repository().checksOn(group).checks().stream()
                .map(Check::status)
                .filter(status -> status.state() == Status.State.FAILURE || status.state() == Status.State.ERROR)
                .map(status -> new Status(
                        status.context(),
                        status.state(),
                        HeadChecks.isOwn(status) ? "failed: " + status.description() : "failed",
                        status.link()));
    }

    private static boolean isByHand(MergeQueue.Removal removal) {
        return removal.reason().equals("manual");
    }

    private PullState.Note here() {
        return PullState.Note.on(turn.pullRequest(), "");
    }

    private StoredValue<Stay> stay() {
        return new StoredValue<>(turn.memory(), "queued", Stay.class);
    }

    private StoredValue<Boolean> wasReady() {
        return new StoredValue<>(turn.memory(), "was-ready", Boolean.class);
    }
}
