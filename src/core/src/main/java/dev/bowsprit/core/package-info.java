/** The engine as the other modules see it. */
@NullMarked
package dev.bowsprit.core;

import org.jspecify.annotations.NullMarked;
