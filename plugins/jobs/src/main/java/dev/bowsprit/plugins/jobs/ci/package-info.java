/**
 * The {@code jobs} plugin, which is on wherever jobs are configured. It owns the runs and reports them. {@code Jobs} is
 * how the commands' plugins reach it, and {@code PoolCi} how the merge pool does.
 */
@NullMarked
package dev.bowsprit.plugins.jobs.ci;

import org.jspecify.annotations.NullMarked;
