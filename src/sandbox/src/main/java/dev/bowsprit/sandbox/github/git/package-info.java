/** Bare git repositories in memory, and what GitHub does with them: commits, merges, diffs and the smart protocol. */
@NullMarked
package dev.bowsprit.sandbox.github.git;

import org.jspecify.annotations.NullMarked;
