/** Bowsprit's HTTP side: the webhook endpoint, the probes and the metrics. */
@NullMarked
package dev.bowsprit.web;

import org.jspecify.annotations.NullMarked;
