/** Work that belongs to no single item: tasks, sweeps and reactions to branches. */
@NullMarked
package dev.bowsprit.core.tasks;

import org.jspecify.annotations.NullMarked;
