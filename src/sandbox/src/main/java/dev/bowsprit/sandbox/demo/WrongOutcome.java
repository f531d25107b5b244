package dev.bowsprit.sandbox.demo;

/** Bowsprit did not do what the story expects. */
final class WrongOutcome extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongOutcome(String expectation) {
        super(expectation);
    }
}
