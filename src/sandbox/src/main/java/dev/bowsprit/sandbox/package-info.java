/**
 * The test kit: people act on a {@link dev.bowsprit.sandbox.SandboxGitHub}, the real Bowsprit responds, and a {@link
 * dev.bowsprit.sandbox.Story} asserts what they would see. The packages below {@code github} are its insides.
 */
@NullMarked
package dev.bowsprit.sandbox;

import org.jspecify.annotations.NullMarked;
