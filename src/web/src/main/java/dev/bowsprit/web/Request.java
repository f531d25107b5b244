package dev.bowsprit.web;

import java.util.Map;
import java.util.Optional;

/**
 * A request for a page.
 *
 * @param path without dot segments, and still percent-encoded
 * @param fields those of the query, or for a POST those of its form; the first of each name
 * @param headers by name in lower case
 */
public record Request(boolean isPost, String path, Map<String, String> fields, Map<String, String> headers) {
    /** Without white space around it, and empty if nothing else is left. */
    public Optional<String> field(String name) {
        return Optional.ofNullable(fields.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }
}
