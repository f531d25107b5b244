/** Logs and artifacts on disk: masked, bounded and pruned. */
@NullMarked
package dev.bowsprit.plugins.jobs.output;

import org.jspecify.annotations.NullMarked;
