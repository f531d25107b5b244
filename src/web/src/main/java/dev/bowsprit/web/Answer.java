package dev.bowsprit.web;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;

/** A status and one line of plain text, which GitHub shows to the operator under "Recent Deliveries". */
record Answer(int status, String text) {
    static final Answer OK = new Answer(200, "OK");
    static final Answer NOT_READY = new Answer(503, "Not ready: a webhook sent now could not be stored.");
    static final Answer NOT_FOUND = new Answer(404, "There is nothing at this path.");
    static final Answer BAD_REQUEST = new Answer(400, "The request is malformed.");
    static final Answer FAILED = new Answer(500, "Bowsprit failed on this request. Its log has the cause.");

    static final Answer BUSY = new Answer(503, "Too many pages are being asked for. Try again shortly.");
    static final Answer NO_FRONT_PAGE = new Answer(200, "Bowsprit is up, but cannot show its front page just now.");
    static final Answer FORM_TOO_LARGE = new Answer(413, "The form is larger than 16 KiB.");

    static final Answer STORED = new Answer(200, "Stored.");
    static final Answer NOT_POST = new Answer(405, "Webhooks are sent with POST.");
    static final Answer UNSIGNED =
            new Answer(403, "The X-Hub-Signature-256 header is missing. Give the webhook a secret.");
    static final Answer WRONG_SIGNATURE =
            new Answer(403, "The signature does not match. Compare the webhook's secret with --hmac-secret-file.");
    static final Answer NOT_JSON = new Answer(400, "Set the webhook's content type to application/json.");
    static final Answer TOO_SLOW = new Answer(408, "The body did not arrive in time.");
    static final Answer TOO_LARGE = new Answer(413, "The body is larger than 25 MiB.");
    static final Answer CROWDED_OUT =
            new Answer(503, "Too many large bodies are arriving at once. Redeliver this one.");
    static final Answer NOT_STORED = new Answer(503, "The delivery could not be stored. Redeliver it later.");

    static Answer badHeader(String name) {
        return new Answer(400, "The " + name + " header is missing or malformed.");
    }

    static Answer malformed(@Nullable String fault) {
        return new Answer(400, "The body is not a webhook of this kind: " + fault);
    }

    /** Does nothing if the request has been answered or its sender is gone. */
    Future<Void> sendTo(HttpServerResponse response) {
        if (response.ended() || response.closed()) {
            return Future.succeededFuture();
        }
        return response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .putHeader("X-Content-Type-Options", "nosniff")
                .end(text);
    }
}
