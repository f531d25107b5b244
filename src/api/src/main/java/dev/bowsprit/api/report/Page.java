package dev.bowsprit.api.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Optional;

/** A page of the dashboard, for statuses and replies to link to. These addresses stay valid. */
public final class Page {
    private final String path;

    private Page(String path) {
        this.path = path;
    }

    public static Page pullRequest(ItemRef pr) {
        return new Page("/pr/" + pr.repo() + "/" + pr.number());
    }

    public static Page pools(RepoName repo) {
        return new Page("/pools/" + repo);
    }

    public static Page backports(RepoName repo) {
        return new Page("/backports/" + repo);
    }

    public static Page commands(RepoName repo) {
        return new Page("/commands/" + repo);
    }

    public static Page run(String id) {
        return new Page("/runs/" + URLEncoder.encode(id, UTF_8));
    }

    /** Empty unless Bowsprit was given {@code --public-url}. */
    public Optional<URI> address(Environment environment) {
        return environment.flag("--public-url").map(root -> URI.create(root.replaceAll("/+$", "") + path));
    }

    /** What follows the public URL, from its first slash. */
    public String path() {
        return path;
    }
}
