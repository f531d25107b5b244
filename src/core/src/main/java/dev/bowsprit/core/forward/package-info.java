/** Passes webhooks on to the services that {@code external_plugins} names. */
@NullMarked
package dev.bowsprit.core.forward;

import org.jspecify.annotations.NullMarked;
