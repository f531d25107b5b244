/**
 * The {@code needs-rebase} plugin. A survey finds, a hundred at a time, the pull requests whose label is wrong; each is
 * then judged afresh in its own lane.
 */
@NullMarked
package dev.bowsprit.plugins.review.needsrebase;

import org.jspecify.annotations.NullMarked;
