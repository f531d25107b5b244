/**
 * The {@code approve} plugin. {@code History} reads who approves, {@code Area} what needs approving, {@code Decision}
 * puts the two together, and {@code Summary} words the result.
 */
@NullMarked
package dev.bowsprit.plugins.review.approve;

import org.jspecify.annotations.NullMarked;
