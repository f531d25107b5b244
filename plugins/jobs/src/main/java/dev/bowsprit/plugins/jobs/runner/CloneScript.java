package dev.bowsprit.plugins.jobs.runner;

import dev.bowsprit.api.github.GitRemote;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.config.Decoration;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The shell script that prepares a run's checkouts, the same on this machine and in a pod. It holds no secret: tokens
 * come in variables.
 */
public final class CloneScript {
    /** The variable that names the file to which the reason for a failure is written. */
    public static final String DETAIL = "DETAIL";

    /** The variable with the job's own {@code oauth_token_secret}. */
    public static final String OWN_TOKEN = "OWN_TOKEN";

    private static final int CONFLICT = 10;
    private static final String FUNCTIONS = Shell.script(CloneScript.class, "clone.sh");

    private final StringBuilder calls = new StringBuilder();
    private final Map<String, GitRemote> borrowers = new LinkedHashMap<>();

    /** Clones into the folder {@code sources}. */
    public CloneScript(RunSpec spec, String sources, Function<RepoName, GitRemote> remotes) {
        boolean hasOwnToken =
                spec.decoration().flatMap(Decoration::oauthTokenSecret).isPresent();
        for (var checkout : spec.checkouts()) {
            var remote = remotes.apply(checkout.repo());
            var lent = !hasOwnToken && comesFrom(remote, checkout) ? "${" + borrow(remote) + "-}" : "";
            calls.append("lent=").append(lent).append('\n').append(call(checkout, sources, remote.url()));
        }
    }

    public String text() {
        return FUNCTIONS + calls;
    }

    /** The variables that may hold a token of Bowsprit's, each with the one repository that it is used for. */
    public Map<String, GitRemote> borrowers() {
        return Collections.unmodifiableMap(borrowers);
    }

    /** What an exit code other than 0 means. */
    public static Outcome failure(int exitCode, String detail) {
        return new Outcome(
                exitCode == CONFLICT ? Outcome.Kind.MERGE_CONFLICT : Outcome.Kind.CLONE_FAILED,
                detail.isBlank() ? "git ended with exit code " + exitCode : detail.strip());
    }

    private String borrow(GitRemote remote) {
        var variable = "LENT_TOKEN_" + borrowers.size();
        borrowers.put(variable, remote);
        return variable;
    }

    private static boolean comesFrom(GitRemote remote, Checkout checkout) {
        var url = remote.url().toString();
        return checkout.cloneUri()
                .map(uri -> url.equalsIgnoreCase(uri) || url.equalsIgnoreCase(uri + ".git"))
                .orElse(true);
    }

    private static String call(Checkout checkout, String sources, URI url) {
        var pulls = checkout.pulls().stream().map(pull -> pull.number() + ":" + pull.head());
        return set("name", checkout.repo().toString())
                + set("folder", sources + "/" + checkout.path())
                + set("url", checkout.cloneUri().orElse(url.toString()))
                + set("github", url.getScheme() + "://" + url.getRawAuthority())
                + set("branch", checkout.baseRef())
                + set("base", checkout.baseSha().orElse(""))
                + set("depth", checkout.depth() == 0 ? "" : String.valueOf(checkout.depth()))
                + set("tags", checkout.skipFetchHead() ? "--no-tags" : "--tags")
                + set("submodules", String.valueOf(!checkout.skipSubmodules()))
                + "check_out " + Shell.words(pulls.toList()) + "\n";
    }

    private static String set(String variable, String value) {
        return variable + "=" + Shell.quote(value) + "\n";
    }
}
