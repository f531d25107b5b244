/**
 * The {@code trigger} plugin. {@code Trust} says whose code may run, {@code Workflows} selects the GitHub Actions runs
 * that a command concerns, and {@code RunRequest} is the task that starts them.
 */
@NullMarked
package dev.bowsprit.plugins.jobs.trigger;

import org.jspecify.annotations.NullMarked;
