/**
 * Backport pull requests. Start at {@link dev.bowsprit.plugins.cherrypick.CherryPick}.
 *
 * <p>Each backport is one {@code Backport} in the {@code Ledger} of its source pull request, and only turns of that
 * pull request change it. {@code Requests} and {@code Reconciliation} add rows; {@code PickTask} and {@code
 * ForecastTask} do the git work and tell {@code Reports}; {@code BackportPulls} follows the pull request that results;
 * {@code Watchlist} notices what happens elsewhere.
 */
@NullMarked
package dev.bowsprit.plugins.cherrypick;

import org.jspecify.annotations.NullMarked;
