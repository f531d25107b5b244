package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.plugins.bugzilla.tracker.Bug;
import java.util.List;
import java.util.Optional;

/** Judges a bug and, for an open pull request that may, moves and links it. */
record Validation(Visit visit) {
    List<Effect> run() {
        return visit.withBug(bug -> visit.report(validate(bug)));
    }

    private Report validate(Bug bug) {
        var claim = visit.errand().claim();
        var rules = visit.rules();
        var inspector = new Inspector(visit.context());
        var assessment = inspector.assess(bug, rules);
        if (!assessment.isValid()) {
            if (claim.isOpen()
                    && claim.trusted()
                    && visit.context().setting(Extras.SETTING).linkInvalidBugs()) {
                visit.link(bug);
            }
            return inspector.reportOn(claim, assessment, "");
        }
        if (!claim.isOpen() || !claim.trusted()) {
            return inspector.reportOn(claim, assessment, claim.isOpen() ? Wording.untrusted() : Wording.leftAlone());
        }
        var moved = rules.afterValidation().map(state -> visit.move(bug, state)).orElse(bug);
        visit.link(bug);
        // A move to a closed state, say, must not turn the verdict that led to it.
        var shown = assessment.of(moved).isValid() ? assessment.of(moved) : assessment;
        return inspector.reportOn(claim, shown, Wording.underReview(rules)).withQaContact(qaContact(bug));
    }

    private Optional<Login> qaContact(Bug bug) {
        boolean asked = visit.docket().requests().stream().anyMatch(Request::isForQa);
        return bug.qaContact()
                .filter(address -> visit.rules().discloses(bug))
                .flatMap(address -> new QaContacts(visit.context()).find(address, asked));
    }
}
