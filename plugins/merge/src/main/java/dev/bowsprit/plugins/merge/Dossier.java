package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.Memory;
import dev.bowsprit.api.report.Pools;

/** What is remembered of one pull request. */
record Dossier(Memory memory) {
    /** How often something has happened at one head. */
    record Count(String head, int times) {}

    Cell<Pools.Evaluation> evaluation() {
        return new Cell<>(memory, "evaluation", Pools.Evaluation.class);
    }

    /** The {@link Survey#outline} that the last evaluation saw. */
    Cell<String> outline() {
        return new Cell<>(memory, "outline", String.class);
    }

    /** The head at which GitHub last found a conflict. */
    Cell<String> conflict() {
        return new Cell<>(memory, "conflict", String.class);
    }

    Cell<Checks.Seen> seenChecks() {
        return new Cell<>(memory, "checks", Checks.Seen.class);
    }

    Cell<Setback> setback() {
        return new Cell<>(memory, "setback", Setback.class);
    }

    /** The id of the last nomination that was answered. */
    Cell<String> answered() {
        return new Cell<>(memory, "answered", String.class);
    }

    int retriesAt(String head) {
        return retries()
                .get()
                .filter(count -> count.head().equals(head))
                .map(Count::times)
                .orElse(0);
    }

    void countRetry(String head) {
        retries().set(new Count(head, retriesAt(head) + 1));
    }

    private Cell<Count> retries() {
        return new Cell<>(memory, "retries", Count.class);
    }
}
