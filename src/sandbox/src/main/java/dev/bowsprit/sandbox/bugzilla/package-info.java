/** A Bugzilla on loopback, for tests and the demo. */
@NullMarked
package dev.bowsprit.sandbox.bugzilla;

import org.jspecify.annotations.NullMarked;
