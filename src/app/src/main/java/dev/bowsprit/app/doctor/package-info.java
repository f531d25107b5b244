/** {@code bowsprit doctor}: looks at an installation, changes nothing, and says how to mend what it finds. */
@NullMarked
package dev.bowsprit.app.doctor;

import org.jspecify.annotations.NullMarked;
