package dev.bowsprit.sandbox.github.http;

/** A request asks for something that the sandbox lacks, or that GitHub would call a programming error. */
public final class Unmodelled extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unmodelled(String what) {
        super(what);
    }
}
