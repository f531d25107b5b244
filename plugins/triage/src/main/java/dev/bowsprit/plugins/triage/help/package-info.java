/** The {@code help} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.help;

import org.jspecify.annotations.NullMarked;
