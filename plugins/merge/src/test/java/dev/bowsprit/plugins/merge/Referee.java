package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.ci.Batch;
import dev.bowsprit.api.ci.Result.State;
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
        final ModelPull pr;
        boolean held;
        boolean reviewed;
        boolean built;
        boolean breaksTheJob;

        private Facts(ModelPull pr) {
            this.pr = pr;
        }

        boolean isReady() {
            return reviewed && built && !held && !breaksTheJob;
        }
    }

    private final ScriptedCi ci;
    private final Map<Integer, Facts> open = new TreeMap<>();
    private final Map<Integer, ModelPull> merged = new HashMap<>();
    private final StringJoiner log;

    Referee(ScriptedCi ci, String branch) {
        this.ci = ci;
        this.log = new StringJoiner("; ", branch + ": ", "");
    }

    Facts follow(ModelPull pr) {
        return open.computeIfAbsent(pr.ref.number(), number -> new Facts(pr));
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
        var news = open.values().stream()
                .filter(facts -> facts.pr.landing.isPresent())
                .toList();
        news.forEach(facts -> merged.put(facts.pr.ref.number(), facts.pr));
        open.keySet().removeAll(merged.keySet());
        for (var facts : news) {
            note("#" + facts.pr.ref.number() + " merges");
            assertThat(facts.isReady()).as("it was ready, in %s", log).isTrue();
            assertThat(ci.in(State.PASSED))
                    .as("it was tested on its base, in %s", log)
                    .anyMatch(run -> covers(run, facts.pr));
        }
    }

    void expectAllReadyMerged() {
        audit();
        assertThat(ready().stream()
                        .map(facts ->
                                facts.pr.ref.number() + " " + facts.pr.read().checks()))
                .as("ready and unmerged, in %s", log)
                .isEmpty();
    }

    /** Whether the run's base, followed by the merges of its earlier members, is what the pull request merged into. */
    private boolean covers(Batch run, ModelPull pr) {
        var base = run.base();
        for (var member : run.members()) {
            var landing = Optional.ofNullable(merged.get(member.number())).flatMap(pull -> pull.landing);
            if (landing.isEmpty()
                    || !landing.get().base().equals(base)
                    || !landing.get().head().equals(member.head())) {
                return false;
            }
            if (member.number() == pr.ref.number()) {
                return true;
            }
            base = landing.get().commit();
        }
        return false;
    }
}
