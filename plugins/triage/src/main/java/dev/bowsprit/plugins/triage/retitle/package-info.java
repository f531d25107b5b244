/** The {@code retitle} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.retitle;

import org.jspecify.annotations.NullMarked;
