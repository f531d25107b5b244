/** The {@code blockade} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.blockade;

import org.jspecify.annotations.NullMarked;
