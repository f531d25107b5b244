/** The {@code sigmention} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.sigmention;

import org.jspecify.annotations.NullMarked;
