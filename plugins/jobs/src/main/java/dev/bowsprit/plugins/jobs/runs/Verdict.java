package dev.bowsprit.plugins.jobs.runs;

import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.jobs.runner.Outcome;

/** A phase, and the sentence that explains it. */
public record Verdict(Phase phase, String description) {
    public static final Verdict QUEUED = new Verdict(Phase.QUEUED, "Job triggered.");
    public static final Verdict FAILED = new Verdict(Phase.FAILED, "Job failed.");
    static final Verdict RUNNING = new Verdict(Phase.RUNNING, "Job running.");

    private static final int MAX_DETAIL = 200;

    static Verdict of(Outcome outcome) {
        return switch (outcome.kind()) {
            case PASSED -> new Verdict(Phase.PASSED, "Job succeeded.");
            case FAILED -> FAILED;
            case TIMED_OUT -> explained(Phase.FAILED, "Job timed out", outcome.detail());
            case MERGE_CONFLICT -> explained(Phase.CONFLICT, "Merge conflict", outcome.detail());
            case CLONE_FAILED -> explained(Phase.ERROR, "Clone failed", outcome.detail());
            case ERROR -> explained(Phase.ERROR, "Job could not run", outcome.detail());
        };
    }

    public static Verdict aborted(String reason) {
        return explained(Phase.ABORTED, "Job aborted", reason);
    }

    private static Verdict explained(Phase phase, String what, String detail) {
        var line = Markdown.shortened(detail.replaceAll("[\\s\\p{Cc}]+", " ").strip(), MAX_DETAIL);
        var sentence = line.isEmpty() ? what : what + ": " + line;
        return new Verdict(phase, sentence.endsWith(".") ? sentence : sentence + ".");
    }
}
