/** {@code bowsprit setup}: GitHub's manifest flow, and the files that a first start needs. */
@NullMarked
package dev.bowsprit.app.setup;

import org.jspecify.annotations.NullMarked;
