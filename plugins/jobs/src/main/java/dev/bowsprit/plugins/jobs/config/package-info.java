/** Prow's job files, read and checked. {@link dev.bowsprit.plugins.jobs.config.JobConfig} is the way in. */
@NullMarked
package dev.bowsprit.plugins.jobs.config;

import org.jspecify.annotations.NullMarked;
