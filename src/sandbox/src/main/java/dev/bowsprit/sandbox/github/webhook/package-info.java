/** Webhook bodies, and sending them signed. */
@NullMarked
package dev.bowsprit.sandbox.github.webhook;

import org.jspecify.annotations.NullMarked;
