/** Typed access to {@code plugins.yaml} and {@code config.yaml}. */
@NullMarked
package dev.bowsprit.api.config;

import org.jspecify.annotations.NullMarked;
