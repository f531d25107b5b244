package dev.bowsprit.sandbox;

import java.util.List;
import java.util.Optional;
import java.net.URI;

/** GitHub's deliveries, and the ways in which they go wrong. Unless told otherwise they arrive once and in order. */
public final class Webhooks {
    Webhooks() {}

    /** Sends all further webhooks to this address. A {@link Story} does so itself. */
    public void sendTo(URI receiver) {
        throw new UnsupportedOperationException();
    }

    /** Every webhook that GitHub has made, delivered or not, oldest first. */
    public List<Delivery> all() {
        throw new UnsupportedOperationException();
    }

    /** The last webhook that was not caused by Bowsprit. */
    public Delivery last() {
        throw new UnsupportedOperationException();
    }

    /** The status of the last attempt to deliver; empty if there was none or it got no answer. */
    public Optional<Integer> answerTo(Delivery delivery) {
        throw new UnsupportedOperationException();
    }

    /** Sends a webhook again, or late, with its own delivery id. */
    public void redeliver(Delivery delivery) {
        throw new UnsupportedOperationException();
    }

    /** Sends the same body under a new delivery id, as a second hook on the repository would. */
    public void redeliverUnderNewId(Delivery delivery) {
        throw new UnsupportedOperationException();
    }

    /** Loses the webhooks of these actions, and returns them. */
    public List<Delivery> drop(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Delivers the webhooks of these actions only once all of them have happened. */
    public void delay(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Like {@link #delay}, but the last comes first. */
    public void reverse(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Delivers each webhook of these actions twice. */
    public void duplicate(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Keeps back all webhooks, the echoes of Bowsprit's own writes included, until {@link #release}. */
    public void hold() {
        throw new UnsupportedOperationException();
    }

    /** Delivers what was held, in order, waiting for Bowsprit after each. */
    public void release() {
        throw new UnsupportedOperationException();
    }

    /** Returns once every webhook that is due has been answered or has failed. */
    public void awaitDelivered() {
        throw new UnsupportedOperationException();
    }
}
