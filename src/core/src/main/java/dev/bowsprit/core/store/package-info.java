/** The database, and one class for each of its tables. */
@NullMarked
package dev.bowsprit.core.store;

import org.jspecify.annotations.NullMarked;
