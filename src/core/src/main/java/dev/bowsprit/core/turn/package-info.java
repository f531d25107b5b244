/** One turn on an issue or pull request: view, commands and rules, plan, writes. */
@NullMarked
package dev.bowsprit.core.turn;

import org.jspecify.annotations.NullMarked;
