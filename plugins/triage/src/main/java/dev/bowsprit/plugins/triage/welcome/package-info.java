/** The {@code welcome} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.welcome;

import org.jspecify.annotations.NullMarked;
