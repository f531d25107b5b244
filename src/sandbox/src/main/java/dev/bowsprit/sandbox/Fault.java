package dev.bowsprit.sandbox;

import java.time.Duration;
import java.util.Map;

/** Trouble for the requests chosen with {@link SandboxGitHub#on}: {@code github.on("POST *").times(2).fails(502)}. */
public final class Fault {
    Fault() {}

    /** Strikes this many requests rather than one. */
    public Fault times(int count) {
        throw new UnsupportedOperationException();
    }

    /** Strikes every request until {@link SandboxGitHub#recovers}. */
    public Fault always() {
        throw new UnsupportedOperationException();
    }

    /** Lets this many matching requests pass first. */
    public Fault skipping(int count) {
        throw new UnsupportedOperationException();
    }

    /** Answers with an error, and changes nothing. */
    public void fails(int status) {
        throw new UnsupportedOperationException();
    }

    public void fails(int status, String message) {
        throw new UnsupportedOperationException();
    }

    /** Takes effect, and then answers with an error all the same. */
    public void failsAfterTakingEffect(int status) {
        throw new UnsupportedOperationException();
    }

    /** Answers with exactly this, and changes nothing. */
    public void answers(int status, Map<String, String> headers, String body) {
        throw new UnsupportedOperationException();
    }

    /** Drops the connection, and changes nothing. */
    public void disconnects() {
        throw new UnsupportedOperationException();
    }

    public void disconnectsAfterTakingEffect() {
        throw new UnsupportedOperationException();
    }

    /** From the first match until the quota resets, refuses every matching request with GitHub's primary limit. */
    public void exhaustsQuotaFor(Duration time) {
        throw new UnsupportedOperationException();
    }

    /** Refuses with GitHub's secondary limit and a {@code Retry-After} header. */
    public void hitsSecondaryLimit(Duration retryAfter) {
        throw new UnsupportedOperationException();
    }

    /** Adds latency in real time, for benchmarks and timeouts. */
    public void takes(Duration latency) {
        throw new UnsupportedOperationException();
    }

    /** Stages a race: people act while the request is on its way. Their actions do not wait for Bowsprit. */
    public void isPrecededBy(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Stages a race: people act once the answer is made, and before it arrives. */
    public void isFollowedBy(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Holds the request before it takes effect. Act meanwhile through {@link Story#withoutWaiting}. */
    public Pause pauses() {
        throw new UnsupportedOperationException();
    }

    /** Holds the answer after the request has taken effect. */
    public Pause pausesAfterTakingEffect() {
        throw new UnsupportedOperationException();
    }
}
