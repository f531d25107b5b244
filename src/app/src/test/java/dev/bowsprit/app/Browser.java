package dev.bowsprit.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Pattern;

/** As much of a browser as the manifest flow needs. It follows no redirect by itself. */
public final class Browser {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final Pattern FORM = Pattern.compile("(?s)action=\"([^\"]+)\".*value='([^']+)'");

    private Browser() {}

    public static HttpResponse<String> open(String address) {
        return send(HttpRequest.newBuilder(URI.create(address)));
    }

    /** Presses the page's button, and returns where GitHub then sends the browser. */
    public static String submit(String page) {
        var form = FORM.matcher(page).results().findFirst().orElseThrow();
        return post(
                form.group(1),
                form.group(2).replace("&#39;", "'").replace("&lt;", "<").replace("&amp;", "&"));
    }

    /** The code that GitHub gives for a manifest of the organization acme. */
    public static String codeFor(String manifest, URI gitHub) {
        var returning = manifest.replaceFirst("\\{", "{\"redirect_url\": \"http://127.0.0.1/\",");
        return post(gitHub + "/organizations/acme/settings/apps/new", returning).replaceFirst(".*code=", "");
    }

    private static String post(String action, String manifest) {
        var answer = send(HttpRequest.newBuilder(URI.create(action))
                .POST(HttpRequest.BodyPublishers.ofString("manifest=" + URLEncoder.encode(manifest, UTF_8))));
        return answer.headers().firstValue("Location").orElseThrow(() -> new AssertionError(answer.body()));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
