package dev.bowsprit.web.dashboard.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.support.report.DashboardPage;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Addresses within the dashboard. They name no host, so pages work under any name that reaches them. */
public record DashboardLinks(Optional<URI> publicUrl, boolean isDemo) {
    /** No second slash or backslash after the first, which browsers would read as another host. */
    private static final Pattern OWN_PAGE = Pattern.compile("/(\\w[\\w./%-]{0,1000})?(\\?[\\w.*%=&+/:,~-]{0,1000})?");

    /** Whether a path and query that a request names can lead nowhere but to this dashboard. */
    public static boolean isOwn(String page) {
        return OWN_PAGE.matcher(page).matches();
    }

    public String to(String path) {
        return root() + path;
    }

    public String to(String path, Iterable<Map.Entry<String, String>> query) {
        var fields = new StringJoiner("&", "?", "").setEmptyValue("");
        query.forEach(field -> fields.add(encoded(field.getKey()) + "=" + encoded(field.getValue())));
        return to(path + fields);
    }

    public String pull(RepoName repo, int number) {
        return to(DashboardPage.pullRequest(repo.item(number)).path());
    }

    public String pulls(RepoName repo) {
        return to("/pr/" + repo);
    }

    public String pools(RepoName repo) {
        return to(DashboardPage.pools(repo).path());
    }

    public String backports(RepoName repo) {
        return to(DashboardPage.backports(repo).path());
    }

    public String commands(RepoName repo) {
        return to(DashboardPage.commands(repo).path());
    }

    public String runs(RepoName repo) {
        return to("/runs?repo=" + repo);
    }

    public String history(String job, Optional<RepoName> repo) {
        return to(
                "/runs?job=" + encoded(job) + repo.map(name -> "&repo=" + name).orElse(""));
    }

    public String run(String id) {
        return to(DashboardPage.run(id).path());
    }

    public String artifact(String id, String path) {
        return run(id) + "/artifacts/" + encoded(path).replace("%2F", "/");
    }

    public String demo(ItemRef pr) {
        return to("/demo/" + pr.repo() + "/" + pr.number());
    }

    /** A proxy may pass the public URL's own path on, or take it off. */
    public String withoutRoot(String path) {
        if (path.equals(root())) {
            return "/";
        }
        return path.startsWith(root() + "/") ? path.substring(root().length()) : path;
    }

    public String root() {
        return publicUrl.map(url -> url.getRawPath().replaceAll("/+$", "")).orElse("");
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
