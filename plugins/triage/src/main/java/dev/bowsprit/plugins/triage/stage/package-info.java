/** The {@code stage} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.stage;

import org.jspecify.annotations.NullMarked;
