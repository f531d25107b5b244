/** The {@code merge-method-comment} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.mergemethod;

import org.jspecify.annotations.NullMarked;
