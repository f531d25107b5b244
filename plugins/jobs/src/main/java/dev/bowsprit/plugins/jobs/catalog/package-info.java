/** Which jobs apply to a pull request or a push: the central ones, and those that the repository itself defines. */
@NullMarked
package dev.bowsprit.plugins.jobs.catalog;

import org.jspecify.annotations.NullMarked;
