/** Runs each job as a {@code batch/v1} Job. */
@NullMarked
package dev.bowsprit.plugins.jobs.runner.kubernetes;

import org.jspecify.annotations.NullMarked;
