/** What several triage plugins need. */
@NullMarked
package dev.bowsprit.plugins.triage.shared;

import org.jspecify.annotations.NullMarked;
