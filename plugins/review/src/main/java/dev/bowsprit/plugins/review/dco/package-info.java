/** The {@code dco} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.dco;

import org.jspecify.annotations.NullMarked;
