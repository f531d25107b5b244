package dev.bowsprit.api.owners;

import dev.bowsprit.api.github.ChangedFiles;
import java.util.Collection;
import java.util.Map;

/** The OWNERS files of one commit, with aliases expanded and, unless configured otherwise, outsiders dropped. */
public interface Owners {
    /** An answer for each path, in the order given. Ask for all paths at once: their files are fetched together. */
    Map<String, Ownership> of(Collection<String> paths);

    /** What a pull request with this head and these files would do to them. Nothing is read if it changes none. */
    OwnersChange changeBy(String head, ChangedFiles files);

    /** Whether people who are not collaborators count here, as {@code owners.skip_collaborators} has it. */
    boolean includesOutsiders();
}
