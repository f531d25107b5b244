/** The {@code cla} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.cla;

import org.jspecify.annotations.NullMarked;
