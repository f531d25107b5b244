package dev.bowsprit.api.github;

/** GitHub said no, and would say so again. The message gives its reason and holds no secret. */
public final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refused(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The HTTP status, or its equivalent for a GraphQL error. */
    public int status() {
        return status;
    }
}
