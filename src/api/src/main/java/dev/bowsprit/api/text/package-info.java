/** Wording that is safe to post. */
@NullMarked
package dev.bowsprit.api.text;

import org.jspecify.annotations.NullMarked;
