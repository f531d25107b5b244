package dev.bowsprit.plugins.triage.fun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bowsprit.api.RetryLater;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads small JSON answers, within ten seconds. It follows no redirect, so a key goes to the configured host alone. */
final class Fetcher {
    private static final int TIMEOUT_SECONDS = 10;
    private static final int MAX_BYTES = 256 << 10;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Built at the first request, so that a plugin which nobody uses costs no thread. */
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Fetcher() {}

    static JsonNode get(URI address, Map<String, String> headers) throws IOException {
        var request = HttpRequest.newBuilder(address)
                .header("Accept", "application/json")
                .header("User-Agent", "Bowsprit");
        headers.forEach(request::header);
        var body = new ByteArrayOutputStream();
        var response = HTTP.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(bytes -> keep(bytes, body))));
        try {
            int status = response.get(TIMEOUT_SECONDS, TimeUnit.SECONDS).statusCode();
            if (status != 200) {
                throw new IOException("it answered with status " + status);
            }
            return JSON.readTree(body.toByteArray());
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException(body.size() > MAX_BYTES ? "its answer is over 256 KiB" : "it did not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RetryLater("Interrupted while waiting for " + address.getHost());
        } finally {
            response.cancel(true);
        }
    }

    private static void keep(byte[] bytes, ByteArrayOutputStream body) {
        body.writeBytes(bytes);
        if (body.size() > MAX_BYTES) {
            throw new IllegalStateException("The answer is too large");
        }
    }
}
