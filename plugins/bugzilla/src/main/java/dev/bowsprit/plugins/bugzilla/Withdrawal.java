package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.api.Effect;
import dev.bowsprit.plugins.bugzilla.Report.Verdict;
import dev.bowsprit.plugins.bugzilla.tracker.Bug;
import dev.bowsprit.plugins.bugzilla.tracker.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lets go of a bug when its pull request is closed or retitled. The link is removed last: while it is there, a run that
 * was cut short knows that there is work left.
 */
record Withdrawal(Visit visit) {
    List<Effect> run() {
        return visit.rules().links() && visit.errand().claim().trusted() ? visit.withBug(this::withdraw) : idle();
    }

    private List<Effect> withdraw(Bug bug) {
        var links = visit.links().to(visit.pull(), bug);
        if (links.isEmpty()) {
            return idle();
        }
        var effects = new ArrayList<Effect>();
        var destination =
                bug.isOpen() && visit.rules().isUnderReview(bug) ? settle(bug, effects) : Optional.<State>empty();
        links.forEach(address -> visit.tracker().unlink(bug, address));
        visit.context().note("Unlink " + bug + " from " + visit.pull());
        var news = new MergeNews(visit.name(), visit.rules().discloses(bug));
        effects.addAll(visit.report(Report.news(news.withdrawn(destination))));
        return effects;
    }

    /** Resets a bug that has no pull request left, and completes one that has only merged ones. */
    private Optional<State> settle(Bug bug, List<Effect> effects) {
        if (visit.links().pullsOf(bug).equals(List.of(visit.pull()))) {
            visit.rules().afterClose().ifPresent(state -> reset(bug, state));
            return visit.rules().afterClose();
        }
        var destination = visit.rules().afterMerge();
        if (destination.isEmpty()) {
            return Optional.empty();
        }
        var others = Siblings.of(visit, bug);
        if (!others.haveFixedIt()) {
            return Optional.empty();
        }
        visit.move(bug, destination.get());
        effects.addAll(others.told());
        return destination;
    }

    private void reset(Bug bug, State destination) {
        if (!destination.matches(bug.state())) {
            visit.tracker()
                    .move(
                            bug,
                            destination,
                            MergeNews.resetComment(destination, visit.errand().page()));
            visit.context().note("Move " + bug + " back");
        }
    }

    private List<Effect> idle() {
        return visit.report(Report.of(Verdict.IDLE, Wording.nothingToDo(visit.name())));
    }
}
