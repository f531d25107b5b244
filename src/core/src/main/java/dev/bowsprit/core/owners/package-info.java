/** Reads OWNERS files and works out who owns a path. */
@NullMarked
package dev.bowsprit.core.owners;

import org.jspecify.annotations.NullMarked;
