/** Copies merged files into ConfigMaps. */
@NullMarked
package dev.bowsprit.plugins.jobs.configupdater;

import org.jspecify.annotations.NullMarked;
