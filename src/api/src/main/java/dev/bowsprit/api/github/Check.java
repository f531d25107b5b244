package dev.bowsprit.api.github;

import java.time.Instant;
import java.util.Optional;

/** A commit status or a check run, as it stands on a commit. */
public interface Check {
    /** A check run is pending until it completes, and a success if it was neutral or skipped. */
    Status status();

    boolean isCheckRun();

    /** Who wrote it, if GitHub tells. */
    Optional<Login> creator();

    /** When it was written, started or completed, by GitHub's clock. */
    Instant time();
}
