/** The {@code assign} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.assign;

import org.jspecify.annotations.NullMarked;
