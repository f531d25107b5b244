package dev.bowsprit.sandbox;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.github.model.Checks;
import java.net.URI;
import java.util.Locale;

/** Translates between the statuses that tests speak of and those that the sandbox keeps. */
final class Findings {
    private Findings() {}

    static Checks.Finding of(Status status) {
        return new Checks.Finding(
                status.context(),
                status.state().name().toLowerCase(Locale.ROOT),
                status.description(),
                status.link().map(URI::toString));
    }

    static Status status(Checks.Report report) {
        var finding = report.finding();
        return new Status(
                finding.name(),
                Status.State.valueOf(finding.state().toUpperCase(Locale.ROOT)),
                finding.description(),
                finding.link().map(URI::create));
    }
}
