/**
 * The {@code lgtm} plugin. Commands and reviews set the label and remember the code that was reviewed; one rule then
 * takes the label off whenever that is no longer the pull request's code.
 */
@NullMarked
package dev.bowsprit.plugins.review.lgtm;

import org.jspecify.annotations.NullMarked;
