package dev.bowsprit.plugins.bugs.bugzilla;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.KeyIgnored;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.KeyRefused;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.NoSuchRoute;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.Refusal;
import dev.bowsprit.plugins.bugs.tracker.ServerFlags;
import dev.bowsprit.plugins.bugs.tracker.Tracker.Denied;
import dev.bowsprit.plugins.bugs.tracker.Tracker.Unavailable;
import dev.bowsprit.plugins.bugs.tracker.TrackerHttp;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Authenticated JSON exchanges with Bugzilla. The key gets into a URL, where logs keep it, only if the operator asks.
 *
 * <p>By default it goes in a header, and in the body if there is one. Stock Bugzilla 5.0 and 5.2 ignore the header, so
 * they answer a GET as they would the public. Where that view will not do, the read is posted to their JSON-RPC API.
 * That API is deprecated, so whatever can do without it does.
 */
final class BugzillaHttp {
    private static final String RPC_PATH = "/jsonrpc.cgi";
    private static final String RPC_ID = "identifier";

    private final BugzillaServer server;
    private final TrackerHttp transport;

    /** Empty until a read depends on it. */
    private volatile Optional<Boolean> ignoresHeader = Optional.empty();

    BugzillaHttp(BugzillaServer server, Duration timeout) {
        this.server = server;
        this.transport = new TrackerHttp(timeout);
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** What the account sees. */
    JsonNode get(ReadRequest read) {
        return readsAsThePublic() ? post(read) : rest(read);
    }

    /** The same, for a read to which the public may get the same answer. The test tells whether nothing was held back. */
    JsonNode get(ReadRequest read, Predicate<JsonNode> isComplete) {
        try {
            var answer = rest(read);
            if (isComplete.test(answer) || !readsAsThePublic()) {
                return answer;
            }
        } catch (KeyIgnored | Refusal e) {
            boolean mayNeedKey = !(e instanceof Refusal refusal) || refusal.code == BugzillaResponses.ACCESS_DENIED;
            if (!mayNeedKey || !readsAsThePublic()) {
                throw e;
            }
        }
        return post(read);
    }

    /** For what the work can do without, from routes that not every site offers. A missing node if there is no answer. */
    JsonNode getIfOffered(ReadRequest read) {
        try {
            return get(read);
        } catch (KeyRefused e) {
            throw e;
        } catch (Denied | Unavailable e) {
            return MissingNode.getInstance();
        }
    }

    JsonNode send(String method, String path, ObjectNode body) {
        var sent = body.deepCopy();
        return exchange(request(path, Optional.of(sent)).method(method, published(sent)));
    }

    /** Returns the method's result. */
    JsonNode call(String method, ObjectNode parameters) {
        var sent = parameters.deepCopy();
        var request = request(RPC_PATH, Optional.of(sent));
        var envelope = object().put("jsonrpc", "1.0").put("id", RPC_ID).put("method", method);
        envelope.putArray("params").add(sent);
        var answer = exchange(request.POST(published(envelope)));
        if (!answer.path("id").asText().equals(RPC_ID)) {
            throw BugzillaResponses.malformed();
        }
        return answer.path("result");
    }

    private JsonNode rest(ReadRequest read) {
        return exchange(request(read.path(), Optional.empty()).GET());
    }

    private JsonNode post(ReadRequest read) {
        try {
            return call(read.method(), read.parameters());
        } catch (KeyRefused e) {
            throw e;
        } catch (Unavailable e) {
            // An upgrade may have traded that API for the header.
            ignoresHeader = Optional.empty();
            throw new Unavailable(e.getMessage() + " at `" + RPC_PATH + "`");
        }
    }

    private boolean readsAsThePublic() {
        if (server.keyFile().isEmpty() || server.authentication() != BugzillaServer.Authentication.HEADER_AND_BODY) {
            return false;
        }
        boolean ignores = ignoresHeader.orElseGet(this::isProbeAnonymous);
        ignoresHeader = Optional.of(ignores);
        return ignores;
    }

    /** An outage settles nothing, and is thrown. */
    private boolean isProbeAnonymous() {
        try {
            rest(ReadRequest.signInProbe());
            return false;
        } catch (KeyIgnored e) {
            return true;
        } catch (Refusal | NoSuchRoute e) {
            // Stock Bugzilla has the route, and turns the public away before it looks at anything else.
            return false;
        }
    }

    /** May add the key to {@code parameters}. */
    private HttpRequest.Builder request(String path, Optional<ObjectNode> parameters) {
        var request = TrackerHttp.requestTo(server.endpoint() + path);
        parameters.ifPresent(body -> request.header("Content-Type", "application/json"));
        if (server.keyFile().isEmpty()) {
            return request;
        }
        var key = ServerFlags.secretIn(server.keyFile().get(), TrackerHttp.TOKEN)
                .orElseThrow(() -> new Unavailable("the API key file cannot be read"));
        return switch (server.authentication()) {
            case BEARER -> request.header("Authorization", "Bearer " + key);
            case QUERY ->
                request.uri(URI.create(server.endpoint() + path + (path.contains("?") ? "&" : "?") + "api_key="
                        + URLEncoder.encode(key, UTF_8)));
            case HEADER -> request.header("X-BUGZILLA-API-KEY", key);
            case HEADER_AND_BODY -> {
                parameters.ifPresent(body -> body.put("Bugzilla_api_key", key));
                yield request.header("X-BUGZILLA-API-KEY", key);
            }
        };
    }

    private static HttpRequest.BodyPublisher published(JsonNode body) {
        return HttpRequest.BodyPublishers.ofString(body.toString());
    }

    private JsonNode exchange(HttpRequest.Builder request) {
        var response = transport.send(request);
        return BugzillaResponses.read(response.statusCode(), response.body());
    }
}
