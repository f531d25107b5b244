package dev.bowsprit.app.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** One run of GitHub's manifest flow. A random state ties GitHub's answer to this run, so no other App's code is taken. */
final class ManifestFlow {
    static final String RETURN_PATH = "/created";
    static final Pattern CODE = Pattern.compile("[\\w-]{1,200}");

    private final String state = randomWord();
    private final Choices choices;
    private final URI gitHub;

    ManifestFlow(Choices choices, URI gitHub) {
        this.choices = choices;
        this.gitHub = gitHub;
    }

    static String randomWord() {
        var bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** A page that needs nothing else, whose button posts the manifest to GitHub. */
    String form(int returnPort) {
        var owner = choices.isPersonal() ? "" : "/organizations/" + choices.owner();
        var manifest = choices.manifest(gitHub).put("redirect_url", "http://127.0.0.1:" + returnPort + RETURN_PATH);
        return page("""
                <p>GitHub will show you the App for %s, and make it once you agree.
                <form method="post" action="%s">
                <input type="hidden" name="manifest" value='%s'>
                <button autofocus>Continue to GitHub</button></form>
                """.formatted(
                        escaped(choices.owner()),
                        gitHub.resolve(owner + "/settings/apps/new?state=" + state),
                        escaped(manifest.toString())));
    }

    /** The code in an address to which GitHub sent the browser. Empty unless that answers this form. */
    Optional<String> codeIn(String address) {
        boolean isOurs = parameter("state", address)
                .filter(given -> MessageDigest.isEqual(given.getBytes(UTF_8), state.getBytes(UTF_8)))
                .isPresent();
        return parameter("code", address)
                .filter(code -> isOurs && CODE.matcher(code).matches());
    }

    static String page(String body) {
        return """
                <!doctype html><html lang="en"><meta charset="utf-8"><title>Set up Bowsprit</title>
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <style>:root{color-scheme:light dark}body{font:18px/1.5 system-ui;max-width:32em;margin:4em auto;\
                padding:0 1em;overflow-wrap:anywhere}\
                button{font:inherit;padding:.5em 1em;border:0;border-radius:7px;background:#0a6b7a;color:#fff;cursor:pointer}</style>
                <h1>Set up Bowsprit</h1>
                """ + body;
    }

    private static Optional<String> parameter(String name, String address) {
        return Pattern.compile("[?&]" + name + "=([^&#\\s]*)")
                .matcher(address)
                .results()
                .findFirst()
                .map(found -> found.group(1));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;");
    }
}
