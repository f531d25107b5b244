/** The JSON that REST answers and webhooks share. */
@NullMarked
package dev.bowsprit.sandbox.github.json;

import org.jspecify.annotations.NullMarked;
