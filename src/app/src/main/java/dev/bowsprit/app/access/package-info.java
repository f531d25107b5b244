/** What the plugins need of GitHub. {@code setup} asks for it, and {@code doctor} looks for it. */
@NullMarked
package dev.bowsprit.app.access;

import org.jspecify.annotations.NullMarked;
