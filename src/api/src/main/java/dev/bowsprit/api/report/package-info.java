/** What plugins let the dashboard read, through {@code PluginSpec.reports}. */
@NullMarked
package dev.bowsprit.api.report;

import org.jspecify.annotations.NullMarked;
