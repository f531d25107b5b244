/** The {@code require-matching-label} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.requiredlabel;

import org.jspecify.annotations.NullMarked;
