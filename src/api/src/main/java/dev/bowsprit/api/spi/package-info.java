/**
 * What Bowsprit's own modules need from each other: declarations and effects taken apart, and the ports to GitHub.
 * Plugins have no use for this package, and it is not part of the supported surface.
 */
@NullMarked
package dev.bowsprit.api.spi;

import org.jspecify.annotations.NullMarked;
