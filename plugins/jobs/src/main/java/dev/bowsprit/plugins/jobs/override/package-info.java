/** The {@code override} plugin: who may pass a check by decree, and how that is written for jobs, statuses and check runs. */
@NullMarked
package dev.bowsprit.plugins.jobs.override;

import org.jspecify.annotations.NullMarked;
