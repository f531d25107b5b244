package dev.bowsprit.core.config.yaml;

import java.util.Objects;

/** A file cannot be read as YAML. The message says why and, where that can be told, what to change. */
public final class YamlException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Location at;

    YamlException(Location at, String message) {
        super(message);
        this.at = at;
    }

    public Location at() {
        return at;
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
