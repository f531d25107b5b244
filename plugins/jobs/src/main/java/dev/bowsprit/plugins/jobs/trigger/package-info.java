/**
 * The {@code trigger} plugin: when tests start. {@code Trust} says whose code may run. {@code Autostart} follows events
 * and {@code TestCommands} comments, for jobs; {@code Workflows} and {@code RunRequest} do the same for GitHub Actions.
 */
@NullMarked
package dev.bowsprit.plugins.jobs.trigger;

import org.jspecify.annotations.NullMarked;
