/** Runs jobs as processes on this machine. */
@NullMarked
package dev.bowsprit.plugins.jobs.runner.local;

import org.jspecify.annotations.NullMarked;
