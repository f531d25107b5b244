/** {@code bowsprit check-config}. */
@NullMarked
package dev.bowsprit.app.check;

import org.jspecify.annotations.NullMarked;
