/**
 * Runs as durable records, and the scheduler that takes them from the queue to a runner. Anyone may add a run or ask
 * for one to be aborted; only the scheduler changes a run.
 */
@NullMarked
package dev.bowsprit.plugins.jobs.runs;

import org.jspecify.annotations.NullMarked;
