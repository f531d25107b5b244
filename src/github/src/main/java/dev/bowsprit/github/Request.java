package dev.bowsprit.github;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.github.Refused;
import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Pattern;

/** One request, before an endpoint and a credential are chosen. {@code path} is escaped, and may have a query. */
record Request(Kind kind, String method, String path, String body) {
    private static final Pattern DOT_SEGMENT = Pattern.compile("^[^?]*/\\.\\.?(?:[/?]|$)");

    enum Kind {
        /** A REST call that does no harm if it is sent twice. */
        READ,
        /** A GraphQL query. */
        QUERY,
        /** Paced, and never sent again once it may have arrived. */
        WRITE
    }

    Request {
        if (DOT_SEGMENT.matcher(path).find()) {
            throw new Refused(400, "'.' and '..' cannot be used as names in a GitHub address");
        }
    }

    static Request get(String path) {
        return new Request(Kind.READ, "GET", path, "");
    }

    static Request write(String method, String path) {
        return new Request(Kind.WRITE, method, path, "");
    }

    static Request query(String document, Map<String, ?> variables) {
        return new Request(Kind.QUERY, "POST", "", Json.write(Map.of("query", document, "variables", variables)));
    }

    /** Escapes a name, so that it stays one segment of a path. */
    static String segment(Object name) {
        return URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20");
    }

    boolean isWrite() {
        return kind == Kind.WRITE;
    }

    Request movedTo(String newPath) {
        return new Request(kind, method, newPath, body);
    }

    @Override
    public String toString() {
        return kind == Kind.QUERY ? "a GraphQL query" : method + " " + path;
    }
}
