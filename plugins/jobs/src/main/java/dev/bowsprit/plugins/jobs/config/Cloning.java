package dev.bowsprit.plugins.jobs.config;

import java.util.List;
import java.util.Optional;

/**
 * How one repository is cloned.
 *
 * @param pathAlias its folder under {@code src/}, in place of {@code <host>/<org>/<repo>}
 * @param cloneDepth 0 for all of the history
 * @param bloblessFetch beats {@link Decoration#bloblessFetch}
 */
public record Cloning(
        Optional<String> pathAlias,
        Optional<String> cloneUri,
        int cloneDepth,
        boolean skipSubmodules,
        boolean skipFetchHead,
        Optional<Boolean> bloblessFetch) {
    public Cloning {
        if (pathAlias.filter(alias -> List.of(alias.split("/")).contains("..")).isPresent()) {
            throw new IllegalArgumentException("path_alias must stay within the source folder; remove the ..");
        }
        if (cloneDepth < 0) {
            throw new IllegalArgumentException("clone_depth cannot be negative; 0 clones all of the history");
        }
    }
}
