package dev.bowsprit.core.config;

import dev.bowsprit.core.config.yaml.Location;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** The files under {@code --job-config-path}. They are parsed one at a time, since all their trees would fill the heap. */
final class JobFiles {
    private final List<Path> paths;
    private final Documents documents;

    JobFiles(List<Path> paths, Documents documents, Problems problems) {
        this.paths = paths;
        this.documents = documents;
        var byName = new HashMap<Path, Path>();
        for (var path : paths) {
            Optional.ofNullable(byName.putIfAbsent(path.getFileName(), path))
                    .ifPresent(first -> problems.error(
                            Location.of(path.toString()),
                            "job files need different names, and " + first + " has this one; rename one of them"));
        }
    }

    <F> List<F> bind(Class<F> type) {
        return paths.stream()
                .flatMap(path -> documents.bind(type, documents.read(path)).stream())
                .toList();
    }
}
