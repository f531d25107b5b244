package dev.bowsprit.plugins.jobs.runner.local;

/** The job asks for something that this machine cannot give it. The message is shown on the pull request. */
final class CannotRun extends RuntimeException {
    private static final long serialVersionUID = 1;

    CannotRun(String message) {
        super(message);
    }
}
