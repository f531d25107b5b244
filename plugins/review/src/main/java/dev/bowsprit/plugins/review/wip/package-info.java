/** The {@code wip} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.wip;

import org.jspecify.annotations.NullMarked;
