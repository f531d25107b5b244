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
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.gate.Finding;
import dev.bowsprit.plugins.review.gate.Gate;
import java.time.Duration;
import java.util.List;

/** Tells authors when their pull request conflicts with its base branch. */
public final class NeedsRebase implements Plugin {
    static final Gate GATE =
            Gate.of("needs-rebase", Notice.named("needs-rebase").replacing("PR needs rebase."));

    /** Carries the number of looks so far that found GitHub undecided. */
    static final Signal<Integer> LOOK = new Signal<>("look", Integer.class);

    private static final int MAX_LOOKS = 6;

    @Override
    public PluginSpec spec() {
        var comments = when(Event.Kind.POSTED)
                .and(event ->
                        event.subject().filter(OPEN_PULL_REQUESTS::includes).isPresent());
        var plugin = PluginSpec.named("needs-rebase", "Marks pull requests that conflict with their base branch.")
                .replacesExternal("needs-rebase")
                .setting(RebaseSettings.SETTING)
                .task(Survey.TASK)
                .onBranchPush(Survey::afterPush)
                .sweep("all", RebaseSettings.SETTING, RebaseSettings::period, Survey::ofAll)
                .on(LOOK, NeedsRebase::look)
                .on(comments, NeedsRebase::followComment)
                .explains(GATE.label(), "Conflicts with the base branch. Rebase and push.");
        return GATE.keptBy(plugin, whenCodeChanges(), turn -> look(turn, 0));
    }

    static Duration backOff(int looks) {
        return Duration.ofSeconds(3L << looks);
    }

    private static List<Effect> followComment(Turn turn, Event comment) {
        return turn.isBot(comment.actor())
                        || turn.setting(RebaseSettings.SETTING).ignoreComments()
                ? List.of()
                : look(turn, 0);
    }

    /** Doubt holds up no merge, since GitHub itself refuses one that conflicts. */
    private static List<Effect> look(Turn turn, int looks) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        return switch (pr.mergeability()) {
            case MERGEABLE -> GATE.show(turn, Finding.CLEAR);
            case CONFLICTING ->
                GATE.show(
                        turn,
                        Finding.blocked("This pull request conflicts with " + Markdown.code(pr.baseBranch())
                                + ". Please rebase it and push."));
            case UNKNOWN ->
                looks < MAX_LOOKS ? List.of(sendAfter(backOff(looks), LOOK, pr.ref(), looks + 1)) : List.of();
        };
    }
}
