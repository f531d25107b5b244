package dev.bowsprit.api;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** The process that a {@link Resource} lives in. */
public interface Environment {
    /** The value given for one of the plugin's flags, such as {@code --bugzilla-endpoint}. */
    Optional<String> flag(String name);

    /** A folder of the plugin's own under {@code --data-dir}, for what can be rebuilt. It may not exist yet. */
    Path cacheDirectory();

    /** If true, the resource must change nothing outside this process. */
    boolean isDryRun();

    Clock clock();
}
