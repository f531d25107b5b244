package dev.bowsprit.sandbox.github.model;

/** GitHub refuses, with the status that its API would give. */
public final class Denied extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Denied(int status, String message) {
        super(message);
        this.status = status;
    }

    public static Denied notFound() {
        return new Denied(404, "Not Found");
    }

    public static Denied invalid(String reason) {
        return new Denied(422, reason);
    }

    /** Fails validation unless the condition holds. */
    public static void require(boolean condition, String reason) {
        if (!condition) {
            throw invalid(reason);
        }
    }

    public int status() {
        return status;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
