/** The {@code issue-management} plugin, and the part of it that is also called {@code transfer-issue}. */
@NullMarked
package dev.bowsprit.plugins.triage.issuemanagement;

import org.jspecify.annotations.NullMarked;
