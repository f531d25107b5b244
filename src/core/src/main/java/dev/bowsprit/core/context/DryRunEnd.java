package dev.bowsprit.core.context;

/** Ends a task in a dry run, at an action whose result it would need in order to go on. */
final class DryRunEnd extends RuntimeException {
    private static final long serialVersionUID = 1;

    DryRunEnd() {
        super("a dry run goes no further", null, false, false);
    }
}
