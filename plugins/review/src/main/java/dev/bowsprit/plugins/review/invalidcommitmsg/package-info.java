/** The {@code invalidcommitmsg} plugin. */
@NullMarked
package dev.bowsprit.plugins.review.invalidcommitmsg;

import org.jspecify.annotations.NullMarked;
