/** Access to Kubernetes clusters by the names that job files and {@code config_updater} use. */
@NullMarked
package dev.bowsprit.plugins.jobs.cluster;

import org.jspecify.annotations.NullMarked;
