/**
 * The dashboard. Each page reads stored state into one record, which is both its JSON and all that its template gets,
 * so the two cannot differ in what they disclose.
 */
@NullMarked
package dev.bowsprit.web.dashboard;

import org.jspecify.annotations.NullMarked;
