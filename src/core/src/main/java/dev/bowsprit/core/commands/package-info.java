/** Finds commands in Markdown, and matches them with what plugins declare. */
@NullMarked
package dev.bowsprit.core.commands;

import org.jspecify.annotations.NullMarked;
