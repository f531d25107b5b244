package dev.bowsprit.plugins.jobs.config;

import java.util.List;
import java.util.Set;

/**
 * What a job takes from outside its own entry.
 *
 * @param queues the names that {@code job_queue_name} can have
 */
record Defaults(
        String namespace, boolean decorateAll, DecorationDefaults decoration, Set<String> queues, Presets presets) {
    Defaults with(List<Preset> more) {
        return new Defaults(namespace, decorateAll, decoration, queues, presets.and(more));
    }
}
