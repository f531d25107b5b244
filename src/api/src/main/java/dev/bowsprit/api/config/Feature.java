package dev.bowsprit.api.config;

import java.util.function.Predicate;

/**
 * Something that a setting turns on in some organizations and repositories, and leaves off in others.
 *
 * @param isOn is given the setting's value for one of them
 */
public record Feature<T>(Setting<T> setting, Predicate<T> isOn) {
    /** The settings of a feature that has no key but {@code enabled}. */
    public record Switch(boolean enabled) {}

    /** A feature whose only key is {@code bowsprit.<name>.<scope>.enabled}. */
    public static Feature<Switch> own(String name) {
        return new Feature<>(Setting.own(name, Switch.class), Switch::enabled);
    }
}
