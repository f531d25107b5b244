package dev.bowsprit.plugins.jobs.output;

import dev.bowsprit.api.config.Setting;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys under {@code bowsprit.jobs}, in MiB: for one run's log, one run's artifacts, and all runs together. */
public record OutputLimits(
        Optional<Integer> maxLogMib, Optional<Integer> maxArtifactsMib, Optional<Integer> maxStorageMib) {
    public static final Setting<OutputLimits> SETTING = Setting.own("jobs", OutputLimits.class);

    static final int MAX_ARTIFACT_FILES = 2000;

    public OutputLimits {
        if (Stream.of(maxLogMib, maxArtifactsMib, maxStorageMib)
                .flatMap(Optional::stream)
                .anyMatch(mib -> mib < 1)) {
            throw new IllegalArgumentException("a limit is at least 1 MiB");
        }
    }

    long logBytes() {
        return (long) maxLogMib.orElse(32) << 20;
    }

    long artifactBytes() {
        return (long) maxArtifactsMib.orElse(256) << 20;
    }

    long storageBytes() {
        return (long) maxStorageMib.orElse(10 * 1024) << 20;
    }
}
