/** The {@code hold} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.hold;

import org.jspecify.annotations.NullMarked;
