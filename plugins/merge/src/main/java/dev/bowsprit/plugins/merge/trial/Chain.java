package dev.bowsprit.plugins.merge.trial;

import dev.bowsprit.api.Memory;
import dev.bowsprit.plugins.merge.evaluate.StoredValue;
import java.util.List;
import java.util.Optional;

/**
 * The trials of one pool, as they are stored. What must still be done about a trial that has ended is stored with them,
 * so that a crash loses none of it.
 *
 * @param base what the first trial builds on
 * @param conflicting those that wait for the members ahead to land
 * @param dismissals those that their lanes have yet to hear of
 * @param ended the runs whose clean-up has yet to be started
 * @param unread the branches of running trials on which something may have happened
 * @param recent for the last members to land or be ejected, whether they were ejected
 */
public record Chain(
        Optional<Base> base,
        List<Trial> trials,
        List<Trial.Pull> conflicting,
        List<Dismissal> dismissals,
        List<TrialCleanUp.Leftover> ended,
        List<String> unread,
        List<Boolean> recent) {
    public static final Chain EMPTY =
            new Chain(Optional.empty(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    private static final String KEY = "chain/";

    /** The tip of the base branch. Its commit is unknown from a merge until the branch has been read again. */
    public record Base(Optional<String> commit, String tree) {}

    /** Only the pool's task may write it. */
    public static StoredValue<Chain> stored(Memory memory, String branch) {
        return new StoredValue<>(memory, KEY + branch, Chain.class);
    }

    public static Chain of(Memory memory, String branch) {
        return stored(memory, branch).get().orElse(EMPTY);
    }

    /** The runs of all pools of a repository that have not ended. */
    public static List<Trial.Run> runsUnderWay(Memory memory) {
        return memory.list(KEY, Chain.class).values().stream()
                .flatMap(chain -> chain.trials().stream())
                .filter(Trial::isUnderWay)
                .flatMap(trial -> trial.run().stream())
                .toList();
    }

    /** The branches whose chains are not {@linkplain #isIdle idle}. */
    public static List<String> busyBranches(Memory memory) {
        return memory.list(KEY, Chain.class).entrySet().stream()
                .filter(stored -> !stored.getValue().isIdle())
                .map(stored -> stored.getKey().substring(KEY.length()))
                .toList();
    }

    public Optional<Trial> trialOf(int number, String head) {
        return trials.stream()
                .filter(trial -> trial.pulls().stream()
                        .anyMatch(pull -> pull.number() == number && pull.head().equals(head)))
                .findFirst();
    }

    public boolean isIdle() {
        return trials.isEmpty() && dismissals.isEmpty() && ended.isEmpty();
    }
}
