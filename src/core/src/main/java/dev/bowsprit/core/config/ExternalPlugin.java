package dev.bowsprit.core.config;

import java.net.URI;
import java.util.List;

/**
 * An entry of {@code external_plugins} that no built-in plugin replaces.
 *
 * @param name differs from all others that apply to a repository
 * @param events the names of the webhooks that it wants; empty for all
 */
public record ExternalPlugin(String name, URI endpoint, List<String> events) {
    public boolean wants(String event) {
        return events.isEmpty() || events.contains(event);
    }
}
