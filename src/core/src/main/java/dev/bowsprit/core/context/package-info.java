/** What plugins are handed, outside the view of an item: repository, settings, memory, resources. */
@NullMarked
package dev.bowsprit.core.context;

import org.jspecify.annotations.NullMarked;
