/** {@code bowsprit pick}: the bot's cherry-pick on a local repository. */
@NullMarked
package dev.bowsprit.app.pick;

import org.jspecify.annotations.NullMarked;
