/** The command line, and the wiring of the other modules into a running bot. */
@NullMarked
package dev.bowsprit.app;

import org.jspecify.annotations.NullMarked;
