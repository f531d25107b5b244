package dev.bowsprit.git.cache;

import static dev.bowsprit.git.cache.HeldRepository.id;

import dev.bowsprit.git.merge.MergeSequence;
import dev.bowsprit.git.pick.Committer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;

/** Makes the trees and commits of the merge queue's trials in an open {@link Clone}. It fetches and fails as the clone does. */
public final class TrialBuilder {
    private final HeldRepository held;

    TrialBuilder(HeldRepository held) {
        this.held = held;
    }

    /** The tree of a branch after each of the changes has merged in turn. One that conflicts has none, and is left out. */
    public List<Optional<String>> treesAfter(String tip, List<MergeSequence.Change> changes) {
        var commits = Stream.concat(Stream.of(tip), changes.stream().map(MergeSequence.Change::head));
        return held.reading(commits.toList(), store -> {
            changes.forEach(change -> held.graph().between(id(tip), id(change.head())));
            var branch = new MergeSequence(held.entry(), store, id(tip));
            return changes.stream()
                    .map(change -> branch.add(change).map(ObjectId::name))
                    .toList();
        });
    }

    /** Makes a commit of a tree that the clone has just worked out. The same arguments give the same id. */
    public String commit(String tree, String parent, String message, Committer committer, Instant time) {
        var person = new PersonIdent(committer.name(), committer.email(), time, ZoneOffset.UTC);
        return held.reading(
                List.of(),
                store -> MergeSequence.write(store, id(tree), List.of(id(parent)), person, message)
                        .name());
    }
}
