package dev.bowsprit.web.dashboard;

/** Ends a request with a status and a sentence for the reader. */
final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String sentence;

    Problem(int status, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
        this.sentence = sentence;
    }

    /** The same for what does not exist and for what the reader may not see. */
    static Problem notFound() {
        return new Problem(404, "There is nothing here, or it is not public.");
    }

    static Problem badField(String name, String expected) {
        return new Problem(400, "The parameter " + name + " must be " + expected + ".");
    }

    int status() {
        return status;
    }

    String sentence() {
        return sentence;
    }
}
