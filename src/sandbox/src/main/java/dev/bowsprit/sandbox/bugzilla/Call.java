package dev.bowsprit.sandbox.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bowsprit.sandbox.tracker.TrackerRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A request that Bugzilla received.
 *
 * @param line method and path, such as {@code PUT /rest/bug/41}
 * @param query the decoded parameters
 * @param headers by their names in lower case
 */
public record Call(String line, Map<String, String> query, Map<String, String> headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> READS = Map.of(
            "Bugzilla.version", "/rest/version",
            "User.get", "/rest/user",
            "Product.get", "/rest/product",
            "Bug.fields", "/rest/field/bug",
            "Bug.search", "/rest/bug",
            "Bug.get", "/rest/bug/%s",
            "Bug.comments", "/rest/bug/%s/comment");

    static Call of(TrackerRequest request) {
        return new Call(request.line(), request.query(), request.headers(), request.body());
    }

    public boolean isWrite() {
        return !line.startsWith("GET ") && asRestRead().isEmpty();
    }

    /** The GET that answers alike, if this is a read through JSON-RPC. */
    Optional<Call> asRestRead() {
        var parameters = new HashMap<String, String>();
        json().at("/params/0")
                .forEachEntry((name, values) -> parameters.put(
                        name, values.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))));
        return Optional.ofNullable(READS.get(json().path("method").asText()))
                .map(path -> new Call("GET " + path.formatted(parameters.get("ids")), parameters, headers, ""));
    }

    JsonNode json() {
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            return JSON.missingNode();
        }
    }

    List<String> listed(String parameter) {
        return query.containsKey(parameter) ? List.of(query.get(parameter).split(",")) : List.of();
    }
}
