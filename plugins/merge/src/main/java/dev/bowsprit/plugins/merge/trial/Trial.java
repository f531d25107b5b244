package dev.bowsprit.plugins.merge.trial;

import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.report.Pools;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One link of a {@link Chain}.
 *
 * @param members those that it adds to the trials ahead, and that have not landed yet
 * @param run empty until it starts, and if its result was known without one
 * @param confirmed how many members, from the first, have been found still ready to land
 */
public record Trial(
        List<Member> members, Pools.TrialState state, Optional<Run> run, Optional<Failure> failure, int confirmed) {

    /** A pull request at one head. {@code demands} is a digest of what it asks of a trial. */
    public record Pull(int number, String head, Merge.Method method, String demands) {}

    /** A pull request, and the tree that the base branch has once it has landed. */
    public record Member(Pull pull, String tree) {}

    /**
     * What exists of a trial on GitHub. It is stored before any of that is made.
     *
     * @param batch the base, and all members that had yet to land, those of the trials ahead included
     */
    public record Run(
            String branch,
            Batch batch,
            Awaited awaited,
            Instant started,
            Instant deadline,
            Optional<String> commit,
            Optional<Integer> draft) {
        /** How people are told of it. */
        public String name() {
            return draft.map(number -> "#" + number).orElse(branch);
        }

        Run shownAs(String pushed, Optional<Integer> opened) {
            return new Run(branch, batch, awaited, started, deadline, Optional.of(pushed), opened);
        }
    }

    /**
     * The checks that have failed, each with a description that can follow its name.
     *
     * @param where the {@linkplain Run#name name} of the run
     * @param times how often this tree has failed
     */
    public record Failure(List<Status> checks, String where, int times) {}

    static Trial planned(List<Member> members) {
        return new Trial(List.copyOf(members), Pools.TrialState.STARTING, Optional.empty(), Optional.empty(), 0);
    }

    public String tree() {
        return members.get(members.size() - 1).tree();
    }

    public List<Pull> pulls() {
        return members.stream().map(Member::pull).toList();
    }

    public List<Integer> numbers() {
        return pulls().stream().map(Pull::number).toList();
    }

    public Pools.Trial toReport() {
        var shown = run.filter(it -> it.commit().isPresent());
        return new Pools.Trial(
                numbers(),
                shown.flatMap(Run::commit),
                shown.map(Run::branch),
                shown.flatMap(Run::draft),
                state,
                shown.map(Run::started),
                shown.map(Run::deadline),
                shown.map(it -> it.awaited().checks()).orElse(List.of()));
    }

    /** Whether a member has merged. Those stay counted as confirmed. */
    boolean isLanding() {
        return confirmed > members.size();
    }

    boolean isUnderWay() {
        return state == Pools.TrialState.STARTING || state == Pools.TrialState.RUNNING;
    }

    Trial with(Pools.TrialState next, Run itsRun) {
        return new Trial(members, next, Optional.of(itsRun), failure, confirmed);
    }

    /** The first member needs no confirmation of its own: its merge is one. */
    Trial passed() {
        return new Trial(members, Pools.TrialState.PASSED, run, Optional.empty(), 1);
    }

    Trial failed(Failure found) {
        return new Trial(members, Pools.TrialState.FAILED, run, Optional.of(found), 0);
    }

    Trial afterConfirmationOf(int number) {
        return new Trial(members, state, run, failure, numbers().indexOf(number) + 1);
    }

    Trial withoutFirst() {
        return new Trial(List.copyOf(members.subList(1, members.size())), state, run, failure, members.size());
    }
}
