/** {@code bowsprit owners}: who owns a path in a checkout. */
@NullMarked
package dev.bowsprit.app.owners;

import org.jspecify.annotations.NullMarked;
