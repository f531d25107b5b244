package dev.bowsprit.core.store;

import java.time.Instant;

/**
 * When a lane has work.
 *
 * @param background whether nobody is waiting for any of it
 */
public record Due(Lane lane, Instant time, boolean background) {
    public Due sooner(Due other) {
        return new Due(lane, time.isBefore(other.time) ? time : other.time, background && other.background);
    }
}
