/** What a plugin that merges needs from a plugin that runs jobs. */
@NullMarked
package dev.bowsprit.api.ci;

import org.jspecify.annotations.NullMarked;
