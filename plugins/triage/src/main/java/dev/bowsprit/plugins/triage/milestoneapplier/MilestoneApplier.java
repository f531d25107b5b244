package dev.bowsprit.plugins.triage.milestoneapplier;

import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.github.Event.Kind.MERGED;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.RETARGETED;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Milestone;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives a pull request the milestone of its base branch. On the default branch that waits for the merge, because the
 * release that it lands in is not known before.
 */
public final class MilestoneApplier implements Plugin {
    private static final Logger LOG = LoggerFactory.getLogger(MilestoneApplier.class);
    private static final String APPLIED = "applied";

    record Options(boolean keepHandSet) {}

    private static final Setting<Map<String, String>> TITLES = Setting.mapByRepo("milestone_applier", String.class);
    private static final Setting<Options> OPTIONS = Setting.own("milestoneapplier", Options.class);

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("milestoneapplier", "Gives pull requests the milestone of their base branch.")
                .setting(TITLES)
                .setting(OPTIONS)
                .rule(when(OPENED, RETARGETED, MERGED).onPullRequests(), MilestoneApplier::apply);
    }

    private static List<Effect> apply(Turn turn) {
        var titles = turn.setting(TITLES);
        if (titles.isEmpty()) {
            return List.of();
        }
        var pr = turn.pullRequest();
        var title = titles.get(pr.baseBranch());
        if (title == null
                || pr.milestone().filter(set -> set.title().equals(title)).isPresent()
                || !isDue(turn)) {
            return List.of();
        }
        var milestone = openMilestone(turn, title);
        milestone.ifPresent(found -> turn.memory().put(APPLIED, found.number()));
        return milestone.stream()
                .map(found -> Effects.inMilestone(found).because("the milestone of " + pr.baseBranch()))
                .toList();
    }

    /** A milestone that was applied for an earlier base is wrong now, so it is replaced without waiting. */
    private static boolean isDue(Turn turn) {
        var pr = turn.pullRequest();
        var current = pr.milestone().map(Milestone::number);
        if (current.isPresent() && current.equals(turn.memory().get(APPLIED, Integer.class))) {
            return true;
        }
        if (current.isPresent() && turn.setting(OPTIONS).keepHandSet()) {
            return false;
        }
        return pr.isMerged() || !pr.baseBranch().equals(turn.repository().defaultBranch());
    }

    private static Optional<Milestone> openMilestone(Turn turn, String title) {
        var found = turn.repository().openMilestones().stream()
                .filter(milestone -> milestone.title().equals(title))
                .findFirst();
        if (found.isEmpty()) {
            LOG.warn(
                    "{} has no open milestone \"{}\": create or reopen it, or correct milestone_applier",
                    turn.repository().name(),
                    title);
        }
        return found;
    }
}
