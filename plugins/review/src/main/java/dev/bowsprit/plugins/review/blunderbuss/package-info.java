/** The {@code blunderbuss} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.blunderbuss;

import org.jspecify.annotations.NullMarked;
