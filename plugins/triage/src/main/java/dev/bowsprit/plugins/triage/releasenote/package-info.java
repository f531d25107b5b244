/** The {@code release-note} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.releasenote;

import org.jspecify.annotations.NullMarked;
