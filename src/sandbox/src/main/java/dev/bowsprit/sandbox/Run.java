package dev.bowsprit.sandbox;

/** A run of a GitHub Actions workflow. Changing it is an action, like a person's. */
public final class Run {
    Run() {}

    public long id() {
        throw new UnsupportedOperationException();
    }

    /** 1 until it is run again. */
    public int attempt() {
        throw new UnsupportedOperationException();
    }

    /** {@code in_progress} while it runs, else its conclusion, such as {@code failure} or {@code action_required}. */
    public String state() {
        throw new UnsupportedOperationException();
    }

    public Run passes() {
        throw new UnsupportedOperationException();
    }

    public Run fails() {
        throw new UnsupportedOperationException();
    }

    /** Waits for a maintainer, as a newcomer's runs do. */
    public Run awaitsApproval() {
        throw new UnsupportedOperationException();
    }

    /** Ends with any of GitHub's conclusions, such as {@code cancelled}, {@code timed_out} or {@code skipped}. */
    public Run ends(String conclusion) {
        throw new UnsupportedOperationException();
    }
}
