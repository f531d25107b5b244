/** Decides which replica does which work. With SQLite there is one, and it does all. */
@NullMarked
package dev.bowsprit.core.replicas;

import org.jspecify.annotations.NullMarked;
