/** The {@code lifecycle} plugin and its inactivity timer. */
@NullMarked
package dev.bowsprit.plugins.triage.lifecycle;

import org.jspecify.annotations.NullMarked;
