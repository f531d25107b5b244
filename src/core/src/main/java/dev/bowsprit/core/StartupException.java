package dev.bowsprit.core;

/** The engine cannot start. The message is one line that names the cause. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartupException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
