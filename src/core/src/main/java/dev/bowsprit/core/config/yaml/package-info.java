/** Reads YAML, within limits, into a tree that keeps line numbers and the spelling of every scalar. */
@NullMarked
package dev.bowsprit.core.config.yaml;

import org.jspecify.annotations.NullMarked;
