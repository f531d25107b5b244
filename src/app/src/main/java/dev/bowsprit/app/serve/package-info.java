/** {@code bowsprit serve}: its flags, and the start and end of the running bot. */
@NullMarked
package dev.bowsprit.app.serve;

import org.jspecify.annotations.NullMarked;
