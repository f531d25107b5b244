/** The {@code size} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.size;

import org.jspecify.annotations.NullMarked;
