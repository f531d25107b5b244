/** The {@code milestone} and {@code milestonestatus} plugins, which one team may use. */
@NullMarked
package dev.bowsprit.plugins.triage.milestone;

import org.jspecify.annotations.NullMarked;
