/** {@code bowsprit demo}. */
@NullMarked
package dev.bowsprit.app.demo;

import org.jspecify.annotations.NullMarked;
