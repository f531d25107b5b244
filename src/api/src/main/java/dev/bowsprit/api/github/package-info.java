/** GitHub as a plugin sees it: names, read-only views, events, and the actions open to tasks. */
@NullMarked
package dev.bowsprit.api.github;

import org.jspecify.annotations.NullMarked;
