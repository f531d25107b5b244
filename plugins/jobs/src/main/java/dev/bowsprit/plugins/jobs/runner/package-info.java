/** Where jobs run. A runner only executes; queues, records and reports are its caller's. */
@NullMarked
package dev.bowsprit.plugins.jobs.runner;

import org.jspecify.annotations.NullMarked;
