/** Gives pull requests the milestone of their base branch. */
@NullMarked
package dev.bowsprit.plugins.triage.milestoneapplier;

import org.jspecify.annotations.NullMarked;
