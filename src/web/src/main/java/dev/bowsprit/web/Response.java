package dev.bowsprit.web;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The answer to a {@link Request}. */
public record Response(int status, Map<String, String> headers, Body body) {
    public sealed interface Body {}

    public record Text(String text) implements Body {}

    public record File(Path path) implements Body {}

    /** A long text. The next part is asked for, off the event loop, once the last has been sent; none ends it. */
    public record Parts(Supplier<Optional<String>> next) implements Body {}

    public static Response of(int status, String contentType, Body body) {
        return new Response(status, Map.of("Content-Type", contentType), body);
    }

    public static Response seeOther(String address) {
        return new Response(303, Map.of("Location", address), new Text(""));
    }

    public Response with(String header, String value) {
        var more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, body);
    }
}
