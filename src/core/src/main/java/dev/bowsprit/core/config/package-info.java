/** Loads, checks and reloads {@code plugins.yaml} and {@code config.yaml}. */
@NullMarked
package dev.bowsprit.core.config;

import org.jspecify.annotations.NullMarked;
