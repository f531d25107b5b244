/**
 * Carries a bug from its pull request to every release branch.
 *
 * <p>The work has two sides. In a pull request's lane, {@link Intake} notes what the title claims and starts an {@link
 * Errand}, and {@link Outcomes} shows the {@link Report} that comes back. Errands run as tasks, one at a time for each
 * bug, and are all that talks to the tracker: {@link Validation}, {@link Completion}, {@link Withdrawal} and {@link
 * Cloning}. The {@link Docket} numbers the errands, so that a late one can neither act on nor report an older title.
 */
@NullMarked
package dev.bowsprit.plugins.bugzilla;

import org.jspecify.annotations.NullMarked;
