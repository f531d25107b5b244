/**
 * How a plugin declares what it does. Start at {@link dev.bowsprit.api.Plugin}.
 *
 * <p>Plugins decide; they do not act. Commands and rules look at a {@link dev.bowsprit.api.Turn} and return {@link
 * dev.bowsprit.api.Effects}, and Bowsprit writes whatever differs on GitHub. Interfaces that Bowsprit hands to a
 * plugin are not for plugins to implement, and may gain methods.
 */
@NullMarked
package dev.bowsprit.api;

import org.jspecify.annotations.NullMarked;
