package dev.bowsprit.app.doctor;

import java.util.Locale;

/** One line of the report. The remedy is empty if all is well. */
record Finding(Severity severity, String subject, String fact, String remedy) {
    enum Severity {
        OK,
        WARNING,
        ERROR
    }

    static Finding ok(String subject, String fact) {
        return new Finding(Severity.OK, subject, fact, "");
    }

    static Finding warning(String subject, String fact, String remedy) {
        return new Finding(Severity.WARNING, subject, fact, remedy);
    }

    static Finding error(String subject, String fact, String remedy) {
        return new Finding(Severity.ERROR, subject, fact, remedy);
    }

    String text() {
        var line = "%-8s%s: %s".formatted(severity.name().toLowerCase(Locale.ROOT), subject, fact);
        return remedy.isEmpty() ? line : line + "\n        -> " + remedy;
    }
}
