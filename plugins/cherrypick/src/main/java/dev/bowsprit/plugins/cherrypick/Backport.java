package dev.bowsprit.plugins.cherrypick;

import java.util.Optional;

/**
 * All that is known of one pull request's way to one branch.
 *
 * @param pull the latest backport pull request, whatever became of it
 * @param issue the open issue that asks for a backport by hand
 * @param trial the forecast while waiting, and afterwards the latest conflict
 * @param failure why it failed, as one line of Markdown
 */
record Backport(
        Request request,
        Stage stage,
        Optional<Integer> pull,
        Optional<Integer> issue,
        Optional<Trial> trial,
        Optional<String> failure) {

    static Backport of(Request request, Stage stage) {
        return new Backport(request, stage, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    String target() {
        return request.target();
    }

    boolean isCarriedBy(int number) {
        return pull.equals(Optional.of(number));
    }

    Backport at(Stage next) {
        return new Backport(request, next, pull, issue, trial, Optional.empty());
    }

    Backport failed(String reason) {
        return new Backport(request, Stage.FAILED, pull, issue, trial, Optional.of(reason));
    }

    Backport withRequest(Request newer) {
        return new Backport(newer, stage, pull, issue, trial, failure);
    }

    Backport withPull(int number) {
        return new Backport(request, stage, Optional.of(number), issue, trial, failure);
    }

    Backport withIssue(Optional<Integer> number) {
        return new Backport(request, stage, pull, number, trial, failure);
    }

    Backport withTrial(Optional<Trial> latest) {
        return new Backport(request, stage, pull, issue, latest, failure);
    }
}
