package dev.bowsprit.core.owners;

import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.api.github.Repository;

/** Reads OWNERS files on demand. Keep one for the process: it caches, and is safe for many threads. */
public final class OwnersLoader {
    /** The owners at one commit. Nothing is read until they are asked about a path. */
    public Owners at(Repository repository, String commit, Configuration configuration) {
        throw new UnsupportedOperationException("OWNERS files are not read yet");
    }
}
