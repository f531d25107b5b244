/** The {@code label} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.label;

import org.jspecify.annotations.NullMarked;
