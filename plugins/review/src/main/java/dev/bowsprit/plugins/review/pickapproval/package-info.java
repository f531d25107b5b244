/** The plugins {@code cherry-pick-unapproved} and {@code cherry-pick-approved}, which share their labels. */
@NullMarked
package dev.bowsprit.plugins.review.pickapproval;

import org.jspecify.annotations.NullMarked;
