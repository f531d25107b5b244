/** How events become work: from webhooks, and from catching up on those that never came. */
@NullMarked
package dev.bowsprit.core.intake;

import org.jspecify.annotations.NullMarked;
