/**
 * Git objects without a work tree: a bounded cache of repositories ({@link dev.bowsprit.git.GitCache}) and cherry-picks
 * that agree with git's. Commits are named by their full ids.
 */
@NullMarked
package dev.bowsprit.git;

import org.jspecify.annotations.NullMarked;
