/**
 * The story that {@code bowsprit demo} plays. To extend it, write a {@code Chapter} and list it in {@link
 * dev.bowsprit.sandbox.demo.Demo}. Nothing here may need JUnit.
 */
@NullMarked
package dev.bowsprit.sandbox.demo;

import org.jspecify.annotations.NullMarked;
