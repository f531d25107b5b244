package dev.bowsprit.git;

import java.util.Set;
import java.util.TreeSet;

/** The answer to a pick, in a form that git's and ours share. */
sealed interface Verdict {
    record Clean(String tree) implements Verdict {}

    record Unmerged(Set<String> paths) implements Verdict {}

    static Verdict of(Pick pick, String targetTree) {
        if (pick instanceof Pick.Conflicted conflicted) {
            return new Unmerged(new TreeSet<>(conflicted.paths()));
        }
        return new Clean(pick instanceof Pick.Picked picked ? picked.tree() : targetTree);
    }
}
