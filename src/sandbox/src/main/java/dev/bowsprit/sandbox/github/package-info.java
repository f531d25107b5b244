/**
 * The insides of the sandbox's GitHub: who is calling, and which API answers. This package and those below it are
 * public only for each other and for the test kit, and may change in any release.
 */
@NullMarked
package dev.bowsprit.sandbox.github;

import org.jspecify.annotations.NullMarked;
