/** The plugins {@code owners-label} and {@code verify-owners}, which share the list of denied labels. */
@NullMarked
package dev.bowsprit.plugins.review.owners;

import org.jspecify.annotations.NullMarked;
