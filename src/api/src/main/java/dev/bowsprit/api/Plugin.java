package dev.bowsprit.api;

/**
 * One named feature, found by {@link java.util.ServiceLoader}.
 *
 * <p>One instance serves all repositories from many threads, so it keeps nothing in its fields: what must last goes
 * into {@link Memory}, and what is costly to build is a {@link Resource}.
 */
public interface Plugin {
    /** Everything that this plugin does. Called once. */
    PluginSpec spec();
}
