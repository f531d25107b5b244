package dev.bowsprit.plugins.review.needsrebase;

import static dev.bowsprit.api.Effects.sendAfter;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.blocker.BlockStatus;
import dev.bowsprit.plugins.review.blocker.MergeBlocker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Tells authors when their pull request conflicts with its base branch. */
public final class NeedsRebase implements Plugin {
    static final MergeBlocker BLOCKER =
            MergeBlocker.of("needs-rebase", Notice.named("needs-rebase").replacing("PR needs rebase."));

    /** Carries the number of checks so far that found GitHub undecided. */
    static final Signal<Integer> CHECK = new Signal<>("look", Integer.class);

    private static final int MAX_CHECKS = 6;

    /** Set in a dry run from a scan until the next event on which Prow would check too. */
    private static final String SCANNED = "scanned";

    /**
     * The keys under {@code bowsprit.needs_rebase}.
     *
     * @param checkEvery how often all open pull requests are scanned; zero for never
     * @param ignoreComments whether a comment does not start a check
     */
    record Settings(Optional<Duration> checkEvery, boolean ignoreComments) {
        static final Setting<Settings> SETTING = Setting.own("needs_rebase", Settings.class);

        Optional<Duration> period() {
            return Optional.of(checkEvery.orElse(Duration.ofDays(1)))
                    .filter(period -> period.compareTo(Duration.ZERO) > 0);
        }
    }

    @Override
    public PluginSpec spec() {

        var plugin = PluginSpec.named("needs-rebase", "Marks pull requests that conflict with their base branch.")
                .replacesExternal("needs-rebase")
                .setting(Settings.SETTING)
                .task(ConflictScan.TASK)
                .onBranchPush(ConflictScan::afterPush)
                .sweep("all", Settings.SETTING, Settings::period, ConflictScan::ofAll)
                .on(CHECK, NeedsRebase::followSignal)
                .differsFromProw((turn, label) ->
                        turn.memory().get(SCANNED, Boolean.class).isPresent())
                .on(when(Event.Kind.POSTED).on(OPEN_PULL_REQUESTS), NeedsRebase::followComment)
                .marksUnmergeable(BLOCKER.label())
                .explains(BLOCKER.label(), "Conflicts with the base branch. Rebase and push.");
        return BLOCKER.addTo(plugin, whenCodeChanges(), NeedsRebase::checkAfresh);
    }

    static Duration backOff(int checks) {
        return Duration.ofSeconds(3L << checks);
    }

    private static List<Effect> followComment(Turn turn, Event comment) {
        return turn.isBot(comment.actor()) || turn.setting(Settings.SETTING).ignoreComments()
                ? List.of()
                : checkAfresh(turn);
    }

    private static List<Effect> followSignal(Turn turn, int checks) {
        if (checks == 0 && turn.environment().isDryRun()) {
            turn.memory().put(SCANNED, true);
        }
        return check(turn, checks);
    }

    private static List<Effect> checkAfresh(Turn turn) {
        if (turn.environment().isDryRun()) {
            turn.memory().remove(SCANNED);
        }
        return check(turn, 0);
    }

    /** An unknown state blocks nothing, since GitHub itself refuses one that conflicts. */
    private static List<Effect> check(Turn turn, int checks) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        var request = "This pull request conflicts with %s. Please rebase it and push.";
        return switch (pr.mergeability()) {
            case MERGEABLE -> BLOCKER.show(turn, BlockStatus.CLEAR);
            case CONFLICTING ->
                BLOCKER.show(turn, BlockStatus.blocked(request.formatted(Markdown.code(pr.baseBranch()))));
            case UNKNOWN ->
                checks < MAX_CHECKS ? List.of(sendAfter(backOff(checks), CHECK, pr.ref(), checks + 1)) : List.of();
        };
    }
}
