package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.core.Engine;
import dev.bowsprit.support.report.Run;
import dev.bowsprit.support.report.RunControl;
import dev.bowsprit.support.report.Runs;
import dev.bowsprit.web.ResponseBody;
import dev.bowsprit.web.dashboard.access.PageError;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reruns and aborts a run, for a form or for the API. */
final class RunButtons {

    /** Each check of rights spends GitHub's quota, and anyone can sign in. */
    private static final int MOST_REFUSALS = 20;

    private static final Duration REFUSALS_COUNT_FOR = Duration.ofMinutes(10);

    /** What a run's page offers its reader. Rights are checked only when a button is pressed, since that asks GitHub. */
    enum Offer {
        NOTHING,
        SIGN_IN,
        BUTTONS
    }

    record Accepted(RunControl.Action action, String id) {}

    private final Engine engine;
    private final Map<Login, Integer> refusals = new HashMap<>();
    private Instant countedUntil = Instant.MIN;

    RunButtons(Engine engine) {
        this.engine = engine;
    }

    void addTo(PageRoutes routes) {
        if (control().isPresent()) {
            for (var action : RunControl.Action.values()) {
                routes.post(
                        "(?:/api)?/runs/(?<id>\\d{1,20})/" + action.name().toLowerCase(Locale.ROOT),
                        request -> perform(action, request));
            }
        }
    }

    Offer offerFor(Run run, PageRequest request) {
        var control = control().filter(any -> stored(run.id()).isPresent());
        if (control.isEmpty()) {
            return Offer.NOTHING;
        }
        return request.viewer().isAdmin()
                        || request.user().isPresent()
                        || control.get().isOpenToAll(run.id())
                ? Offer.BUTTONS
                : Offer.SIGN_IN;
    }

    private ResponseBody perform(RunControl.Action action, PageRequest request) {
        var control = control().orElseThrow();
        try {
            var run = permittedRun(control, request);
            var actor = request.user()
                    .map(Login::toString)
                    .orElse(request.viewer().isAdmin() ? "an administrator" : "an anonymous visitor");
            control.perform(action, run.id(), actor).ifPresent(obstacle -> {
                throw new PageError(409, obstacle);
            });
            if (request.wantsJson()) {
                return request.json(202, new Accepted(action, run.id()));
            }
            var links = request.links();
            return request.redirect(
                    action == RunControl.Action.RERUN
                            ? links.history(run.job(), run.repo()) + "&rerun=" + run.id()
                            : links.run(run.id()));
        } catch (RetryLater away) {
            throw new PageError(503, "GitHub cannot be asked just now, so nothing was done. Try again.");
        }
    }

    /**
     * A refusal is the same for a hidden or private run as for one that does not exist. Someone whom the rules
     * name may act on the run of a private repository without being shown it, but never on that of a hidden job.
     */
    private Run permittedRun(RunControl control, PageRequest request) {
        var found = stored(request.call().pathParam("id"));
        if (request.viewer().isAdmin()) {
            return found.orElseThrow(PageError::notFound);
        }
        boolean isKnown = found.filter(run -> request.viewer().maySee(run)
                        || (!run.isHidden() && run.repositories().isEmpty()))
                .isPresent();
        if (countRefusals(request, 0) >= MOST_REFUSALS) {
            throw new PageError(429, "You have been refused too often. Try again in ten minutes.");
        }
        var permitted = found.filter(run -> !run.isHidden())
                .filter(run -> (isKnown && control.isOpenToAll(run.id()))
                        || request.user()
                                .filter(user -> control.allows(run.id(), user))
                                .isPresent());
        countRefusals(request, permitted.isEmpty() ? 1 : 0);
        return permitted.orElseThrow(() -> request.user()
                .map(user -> isKnown
                        ? new PageError(403, "No rule lets " + user + " rerun or abort this job.")
                        : PageError.notFound())
                .orElseGet(() -> new PageError(401, "Sign in to rerun or abort a job.")));
    }

    /** Adds to the user's recent refusals on this replica, and returns their number. */
    private synchronized int countRefusals(PageRequest request, int more) {
        if (request.now().isAfter(countedUntil)) {
            refusals.clear();
            countedUntil = request.now().plus(REFUSALS_COUNT_FOR);
        }
        return request.user()
                .map(user -> refusals.merge(user, more, Integer::sum))
                .orElse(0);
    }

    private Optional<Run> stored(String id) {
        return engine.report(Runs.class).flatMap(runs -> runs.run(id));
    }

    private Optional<RunControl> control() {
        return engine.report(RunControl.class).filter(RunControl::isOn);
    }
}
