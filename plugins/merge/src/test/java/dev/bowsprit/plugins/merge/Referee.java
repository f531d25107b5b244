package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.ci.Batch;
import dev.bowsprit.api.ci.Result.State;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Knows what people have really done on one branch, and holds each merge against it. */
final class Referee {
    /** What is true of a pull request's present head, whatever Bowsprit has heard. */
    static final class Facts {
        final Pull pr;
        boolean held;
        boolean reviewed;
        boolean built;
        boolean breaksTheJob;

        private Facts(Pull pr) {
            this.pr = pr;
        }

        boolean isReady() {
            return reviewed && built && !held && !breaksTheJob;
        }
    }

    private final Repo repo;
    private final ScriptedCi ci;
    private final Map<Integer, Facts> open = new TreeMap<>();
    private final Map<Integer, Pull> merged = new HashMap<>();
    private final StringJoiner log;

    Referee(Repo repo, ScriptedCi ci, String branch) {
        this.repo = repo;
        this.ci = ci;
        this.log = new StringJoiner("; ", branch + ": ", "");
    }

    Facts follow(Pull pr) {
        return open.computeIfAbsent(pr.number(), number -> new Facts(pr));
    }

    void note(String happening) {
        log.add(happening);
    }

    List<Facts> open() {
        return List.copyOf(open.values());
    }

    List<Facts> ready() {
        return open.values().stream().filter(Facts::isReady).toList();
    }

    int merges() {
        return merged.size();
    }

    boolean passes(Batch run) {
        return ScriptedCi.numbersOf(run).stream()
                .map(open::get)
                .noneMatch(facts -> facts != null && facts.breaksTheJob);
    }

    /** Judges the merges since the last call. */
    void audit() {
        var news = open.values().stream().filter(facts -> facts.pr.isMerged()).toList();
        news.forEach(facts -> merged.put(facts.pr.number(), facts.pr));
        open.keySet().removeAll(merged.keySet());
        for (var facts : news) {
            note("#" + facts.pr.number() + " merges");
            assertThat(facts.isReady()).as("it was ready, in %s", log).isTrue();
            assertThat(ci.in(State.PASSED))
                    .as("it was tested on its base, in %s", log)
                    .anyMatch(run -> covers(run, facts.pr));
        }
    }

    void expectAllReadyMerged() {
        audit();
        assertThat(ready().stream().map(facts -> facts.pr.number() + " " + PoolStory.tideOf(facts.pr)))
                .as("ready and unmerged, in %s", log)
                .isEmpty();
    }

    /** Whether the run's base, followed by the merges of its earlier members, is what the pull request merged into. */
    private boolean covers(Batch run, Pull pr) {
        var base = run.base();
        for (var member : run.members()) {
            var commit = Optional.ofNullable(merged.get(member.number())).flatMap(Pull::mergeCommit);
            if (commit.isEmpty() || !repo.log(commit.get()).get(0).parents().equals(List.of(base, member.head()))) {
                return false;
            }
            if (member.number() == pr.number()) {
                return true;
            }
            base = commit.get();
        }
        return false;
    }
}
