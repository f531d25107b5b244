/** The {@code mergecommitblocker} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.mergecommitblocker;

import org.jspecify.annotations.NullMarked;
