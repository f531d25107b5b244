package dev.bowsprit.sandbox.bugzilla;

/** An error as Bugzilla reports it. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    final int code;

    Failure(int status, int code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }
}
