/** Logs: one record for each event, on standard error, with no secret in it. */
@NullMarked
package dev.bowsprit.app.log;

import org.jspecify.annotations.NullMarked;
