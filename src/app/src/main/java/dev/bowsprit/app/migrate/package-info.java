/** {@code bowsprit move-data}. */
@NullMarked
package dev.bowsprit.app.migrate;

import org.jspecify.annotations.NullMarked;
