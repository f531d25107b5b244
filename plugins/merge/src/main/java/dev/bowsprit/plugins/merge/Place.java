package dev.bowsprit.plugins.merge;

import java.util.List;
import java.util.Optional;

/**
 * What a status tells of the queue.
 *
 * @param ahead of a pull request that waits for a run; at most {@link #FAR}, so that a merge rewrites few statuses
 * @param batch the members of its batch
 */
record Place(int ahead, List<Integer> batch) {
    static final int FAR = 5;
    static final Place NONE = new Place(0, List.of());

    static Place of(Candidate candidate, List<Candidate> queue, Optional<Trial> trial) {
        var batch = trial.filter(found -> found.includes(candidate.asMember()));
        if (batch.isPresent()) {
            return new Place(0, batch.get().numbers());
        }
        long ahead = queue.stream()
                .filter(other ->
                        other.number() != candidate.number() && Candidate.IN_LINE.compare(other, candidate) < 0)
                .limit(FAR)
                .count();
        return candidate.standing().needsRun() ? new Place((int) ahead, List.of()) : NONE;
    }
}
