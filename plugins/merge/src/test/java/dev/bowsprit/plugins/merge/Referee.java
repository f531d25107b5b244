package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Post;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.JobResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows what people have said and what has run, and holds each merge against that. It never looks at a label. */
final class Referee {
    /** What the conversation says of a pull request, whatever Bowsprit has heard. */
    static final class Facts {
        final ModelPull pr;
        final boolean breaksTheJob;
        /** Two that clash pass the outside build alone, and fail it together. */
        final boolean clashes;

        Optional<Post> hold = Optional.empty();
        boolean reviewed;

        private Facts(ModelPull pr, boolean breaksTheJob, boolean clashes) {
            this.clashes = clashes;
            this.pr = pr;
            this.breaksTheJob = breaksTheJob;
        }

        boolean isReady() {
            return reviewed
                    && hold.isEmpty()
                    && !breaksTheJob
                    && pr.checks().hasPassed("build")
                    && pr.checks().unpassedRuns().isEmpty();
        }
    }

    private final ScriptedCi ci;
    private final ModelGitHub github;
    private final boolean hasTrials;
    private final List<Facts> all = new ArrayList<>();
    private final Set<String> vouched = new HashSet<>();
    private final Map<Integer, Facts> open = new TreeMap<>();
    private final Map<Integer, ModelPull.Merged> merged = new HashMap<>();
    private final StringJoiner log = new StringJoiner("; ");
    private int batchMerges;
    private int trialMerges;

    /** The heads that a landing which GitHub has held up is still to merge. */
    private Set<String> owed = Set.of();

    Referee(ScriptedCi ci, ModelGitHub github, boolean hasTrials) {
        this.github = github;
        this.hasTrials = hasTrials;
        this.ci = ci;
    }

    Facts follow(ModelPull pr, boolean breaksTheJob, boolean clashes) {
        var facts = new Facts(pr, breaksTheJob, clashes && hasTrials);
        all.add(facts);
        open.put(pr.number, facts);
        return facts;
    }

    void noteWordFor(String head) {
        vouched.add(head);
    }

    boolean builds(Set<String> tree) {
        return clashingIn(tree) < 2;
    }

    int trialMerges() {
        return trialMerges;
    }

    void note(String happening) {
        log.add(happening);
    }

    String log() {
        return log.toString();
    }

    List<Facts> open() {
        return List.copyOf(open.values());
    }

    List<Facts> ready() {
        boolean mayClash = clashingIn(github.treeOf(github.tip())) > 0;
        return open.values().stream()
                .filter(facts -> facts.isReady() && !(facts.clashes && mayClash))
                .toList();
    }

    int merges() {
        return merged.size();
    }

    /** Those that only a batch had tested. */
    int batchMerges() {
        return batchMerges;
    }

    boolean passes(Batch run) {
        return ScriptedCi.numbersOf(run).stream()
                .map(open::get)
                .noneMatch(facts -> facts != null && facts.breaksTheJob);
    }

    /** Judges the merges since the last call. */
    void audit() {
        var news = open.values().stream()
                .filter(facts -> facts.pr.merged.isPresent())
                .toList();
        news.forEach(facts -> merged.put(facts.pr.number, facts.pr.merged.orElseThrow()));
        open.keySet().removeAll(merged.keySet());
        assertThat(owed.isEmpty() || news.isEmpty() || news.stream().anyMatch(facts -> owed.contains(facts.pr.head())))
                .as("a landing that was held up goes on before any other")
                .isTrue();
        for (var facts : news) {
            note("#" + facts.pr.number + " merges");
            assertThat(facts.isReady()).as("#%d was ready", facts.pr.number).isTrue();
            if (hasTrials && isByTrial(facts.pr.merged.orElseThrow())) {
                trialMerges++;
                continue;
            }
            assertThat(!hasTrials || facts.pr.merged.orElseThrow().base().equals(facts.pr.forkedAt))
                    .as("#%d passed a trial, or contained its base", facts.pr.number)
                    .isTrue();
            var proofs = ci.in(JobResult.State.PASSED).stream()
                    .filter(run -> covers(run, facts.pr))
                    .toList();
            assertThat(proofs)
                    .as("the runs that tested #%d on its base", facts.pr.number)
                    .isNotEmpty();
            batchMerges += proofs.stream().allMatch(run -> run.members().size() > 1) ? 1 : 0;
        }
        if (hasTrials) {
            auditTrials(!news.isEmpty());
        }
    }

    void expectAllReadyMerged() {
        audit();
        assertThat(owed).as("the rest of a landing that was held up").isEmpty();
        assertThat(ready().stream()
                        .map(facts -> "#" + facts.pr.number + " " + facts.pr.labels + " "
                                + facts.pr.checks().checks()))
                .as("ready and unmerged")
                .isEmpty();
    }

    private void auditTrials(boolean hasLanded) {
        assertThat(github.trials.ever())
                .as("trials with nothing but heads that a writer has vouched for")
                .allMatch(trial -> trial.run().batch().members().stream()
                        .map(Batch.Member::head)
                        .allMatch(vouched::contains));
        var last = merged.values().stream().max(Comparator.comparing(ModelPull.Merged::commit));
        if (hasLanded) {
            owed = restOfLanding(last.orElseThrow());
            assertThat(owed.isEmpty() || github.hasFailedSinceMerge || hasMetPush(last.orElseThrow()))
                    .as("after a landing, the base has a tree that passed")
                    .isTrue();
        }
        if (!owed.isEmpty() && (hasMetPush(last.orElseThrow()) || !mayAllMerge(owed))) {
            owed = Set.of();
        }
    }

    /** What the smallest tree that passed has beyond the base, if that merge was by a trial. */
    private Set<String> restOfLanding(ModelPull.Merged merge) {
        var tree = github.treeOf(merge.base());
        tree.add(merge.head());
        return passedTrees()
                .filter(passed -> passed.containsAll(tree) && !isOnOwnRun(merge))
                .min(Comparator.comparingInt(Set::size))
                .map(passed ->
                        passed.stream().filter(change -> !tree.contains(change)).collect(Collectors.toSet()))
                .orElse(Set.of());
    }

    private boolean hasMetPush(ModelPull.Merged merge) {
        return !merge.parent().equals(merge.base()) || !merge.commit().equals(github.tip());
    }

    private boolean mayAllMerge(Set<String> heads) {
        return open.values().stream()
                        .filter(facts -> facts.isReady() && heads.contains(facts.pr.head()))
                        .count()
                == heads.size();
    }

    private boolean isOnOwnRun(ModelPull.Merged merge) {
        return all.stream()
                .anyMatch(facts -> facts.pr.head().equals(merge.head()) && facts.pr.forkedAt.equals(merge.base()));
    }

    /** Whether a tree has passed that has the merge's base and head, and beyond them only other pull requests. */
    private boolean isByTrial(ModelPull.Merged merge) {
        var after = github.treeOf(merge.base());
        after.add(merge.head());
        return passedTrees()
                .anyMatch(tree -> tree.containsAll(after)
                        && tree.stream().allMatch(change -> after.contains(change) || vouched.contains(change)));
    }

    private Stream<Set<String>> passedTrees() {
        return github.trials.ever().stream()
                .filter(trial -> github.checksOn(trial.commit()).hasPassed("build"))
                .filter(trial ->
                        ci.in(JobResult.State.PASSED).contains(trial.run().batch()))
                .map(ModelTrials.Pushed::tree);
    }

    private long clashingIn(Set<String> tree) {
        return all.stream()
                .filter(facts -> facts.clashes && facts.pr.commits.stream().anyMatch(tree::contains))
                .count();
    }

    /**
     * Whether the run's base, followed by the merges of its earlier members, was the tip when the pull request's merge
     * was asked for. Nobody can keep a push from slipping in after that, but then no later member may follow.
     */
    private boolean covers(Batch run, ModelPull pr) {
        var base = run.base();
        for (var member : run.members()) {
            var merge = merged.get(member.number());
            if (merge == null || !merge.base().equals(base) || !merge.head().equals(member.head())) {
                return false;
            }
            if (member.number() == pr.number) {
                return true;
            }
            if (!merge.parent().equals(base)) {
                return false;
            }
            base = merge.commit();
        }
        return false;
    }
}
