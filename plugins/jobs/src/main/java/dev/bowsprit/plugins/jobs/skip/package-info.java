/** The {@code skip} plugin. */
@NullMarked
package dev.bowsprit.plugins.jobs.skip;

import org.jspecify.annotations.NullMarked;
