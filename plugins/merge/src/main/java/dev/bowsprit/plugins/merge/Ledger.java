package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.ci.Batch;
import dev.bowsprit.api.report.Pools;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What is remembered of a repository. Each key has one writer: a candidate its pull request's lane, while there is
 * such a pull request; a branch's keys the pool's task; and the rest the survey.
 */
record Ledger(Memory memory) {
    private static final String CANDIDATE = "candidate/";
    private static final String STEP = "step/";
    private static final int MAX_STEPS = 1000;

    /** A commit at the tip of a branch, and a time. */
    record Tip(String commit, Instant time) {}

    /** Pull requests that have failed together. */
    record Suspects(List<Batch.Member> members) {}

    /** Pull requests whose lanes have left a nomination unanswered. */
    record Silent(List<Integer> numbers) {}

    static Ledger of(Context context) {
        return new Ledger(context.repositoryMemory());
    }

    Cell<Candidate> candidate(int number) {
        return new Cell<>(memory, CANDIDATE + number, Candidate.class);
    }

    List<Candidate> candidates() {
        return List.copyOf(memory.list(CANDIDATE, Candidate.class).values());
    }

    List<Candidate> candidates(String branch) {
        return candidates().stream()
                .filter(candidate -> candidate.branch().equals(branch))
                .toList();
    }

    /** The members of a branch's pool, first in line first. */
    List<Candidate> queue(String branch) {
        return candidates(branch).stream()
                .filter(Candidate::isMember)
                .sorted(Candidate.IN_LINE)
                .toList();
    }

    /** The branches whose pools have a member. */
    List<String> branches() {
        return candidates().stream()
                .filter(Candidate::isMember)
                .map(Candidate::branch)
                .distinct()
                .sorted()
                .toList();
    }

    Cell<Blockers> blockers() {
        return new Cell<>(memory, "blockers", Blockers.class);
    }

    List<Pools.Blocker> blockersOf(String branch) {
        return blockers().get().orElse(Blockers.NONE).of(branch);
    }

    Cell<Survey.Findings> findings() {
        return new Cell<>(memory, "survey", Survey.Findings.class);
    }

    Cell<Nomination> nomination(String branch) {
        return new Cell<>(memory, "nomination/" + branch, Nomination.class);
    }

    Cell<Trial> trial(String branch) {
        return new Cell<>(memory, "trial/" + branch, Trial.class);
    }

    Cell<Suspects> suspects(String branch) {
        return new Cell<>(memory, "suspects/" + branch, Suspects.class);
    }

    List<Batch.Member> suspectsOf(String branch) {
        return suspects(branch).get().map(Suspects::members).orElse(List.of());
    }

    Cell<Silent> silent(String branch) {
        return new Cell<>(memory, "silent/" + branch, Silent.class);
    }

    /** The base that the pool is testing on, and since when. */
    Cell<Tip> base(String branch) {
        return new Cell<>(memory, "base/" + branch, Tip.class);
    }

    /** The base that the pool last merged into, and when. */
    Cell<Tip> spent(String branch) {
        return new Cell<>(memory, "spent/" + branch, Tip.class);
    }

    List<Pools.Step> history(int limit) {
        return List.copyOf(
                memory.latest(STEP, Optional.empty(), limit, Pools.Step.class).values());
    }

    /** Steps are numbered, so that the oldest is found without listing them. Two pools may draw the same number. */
    void append(Pools.Step step) {
        long serial = memory.latest(STEP, Optional.empty(), 1, Pools.Step.class).keySet().stream()
                .mapToLong(key -> Long.parseLong(key, STEP.length(), keyOf(0).length(), 10) + 1)
                .sum();
        memory.put(keyOf(serial) + step.branch(), step);
        memory.list(keyOf(serial - MAX_STEPS), Pools.Step.class).keySet().forEach(memory::remove);
    }

    private static String keyOf(long serial) {
        return String.format(Locale.ROOT, "%s%012d", STEP, serial);
    }
}
