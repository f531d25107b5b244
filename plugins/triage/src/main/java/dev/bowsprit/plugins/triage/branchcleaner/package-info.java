/** The {@code branchcleaner} plugin. */
@NullMarked
package dev.bowsprit.plugins.triage.branchcleaner;

import org.jspecify.annotations.NullMarked;
