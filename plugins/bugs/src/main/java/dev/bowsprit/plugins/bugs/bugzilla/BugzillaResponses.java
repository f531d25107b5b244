package dev.bowsprit.plugins.bugs.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.bugs.tracker.Tracker;
import dev.bowsprit.plugins.bugs.tracker.Tracker.Unavailable;
import dev.bowsprit.plugins.bugs.tracker.TrackerHttp;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells success from refusal from outage. Only an error with one of Bugzilla's codes comes from Bugzilla: a bare 404
 * may come from a proxy. The server's messages stay out of exceptions' own, since they can quote a private bug.
 */
final class BugzillaResponses {
    static final int INVALID_ID = 100;
    static final int NO_SUCH_BUG = 101;
    static final int ACCESS_DENIED = 102;
    static final int NO_PRIVATE_COMMENTS = 113;
    static final int NO_SUCH_LINK = 1006;
    static final int DUPLICATE_LINK = 100_500;

    /** Stands for every refusal that has no number of its own. Higher numbers are faults of the protocol. */
    static final int UNNUMBERED = 32_000;

    private static final int NO_SUCH_ROUTE = 32_614;
    private static final Set<Integer> LOGIN_ERRORS = Set.of(300, 301, 305, 306, 307);
    private static final Set<Integer> ANONYMOUS_ERRORS = Set.of(410, 505);
    private static final Pattern ASKS_FOR_KEY = Pattern.compile("'Authorization' header|API key authentication");
    private static final Pattern ADDRESS_OR_KEY = Pattern.compile("\\S*(?:@|\\w{32})\\S*");
    private static final int MAX_MESSAGE_LENGTH = 1000;
    private static final Map<Integer, String> MEANINGS = Map.ofEntries(
            Map.entry(50, "a required field is empty"),
            Map.entry(51, "it does not know a value, such as the status or the release"),
            Map.entry(NO_SUCH_BUG, "a bug does not exist"),
            Map.entry(ACCESS_DENIED, "the bot's account may not see a bug"),
            Map.entry(104, "a field has a value that it does not allow"),
            Map.entry(106, "the bot's account may not use the product"),
            Map.entry(112, "See Also does not take the address; of pull requests, it takes only those on github.com"),
            Map.entry(115, "the bot's account may not make this change"),
            Map.entry(116, "the dependencies would form a loop"),
            Map.entry(120, "the bot's account may not use a group"),
            Map.entry(121, "the status needs a resolution"),
            Map.entry(123, "its workflow does not allow this change of status, or the bot's account lacks editbugs"),
            Map.entry(130, "the bot's account may not set a flag"));

    /** By a phrase of the English message. */
    private static final Map<String, String> UNNUMBERED_MEANINGS = Map.of(
            "value must be set for", "a mandatory field has no value",
            "is not active", "a version, component or milestone is no longer active",
            "have to specify a", "the change needs a comment",
            "unresolved dependenc", "a bug that it depends on is still open",
            "must select a target milestone", "the status needs a target milestone",
            "account is disabled", "an account is disabled");

    /** The server does not take the key, or not in the form in which it is sent. Work waits until an operator mends that. */
    static class KeyRefused extends Unavailable {
        private static final long serialVersionUID = 1;

        KeyRefused(String reason) {
            super(reason);
        }
    }

    /** The server saw no key. */
    static final class KeyIgnored extends KeyRefused {
        private static final long serialVersionUID = 1;

        KeyIgnored(int code) {
            super("it got no API key in a form that it takes, error " + code + "; check `" + BugzillaServer.KEY_PATH
                    + "` and `" + BugzillaServer.AUTH_METHOD + "`");
        }
    }

    /** Bugzilla itself says that its REST API has no such path. */
    static final class NoSuchRoute extends Unavailable {
        private static final long serialVersionUID = 1;

        NoSuchRoute() {
            super("it failed with error " + NO_SUCH_ROUTE);
        }
    }

    /** A refusal with one of Bugzilla's error codes. */
    static final class Refusal extends Tracker.Denied {
        private static final long serialVersionUID = 1;

        final int code;

        Refusal(int code, String meaning, String explanation) {
            super((meaning.isEmpty() ? "" : meaning + ", ") + "error " + code, explanation);
            this.code = code;
        }
    }

    private BugzillaResponses() {}

    /** The JSON object of a successful answer. */
    static JsonNode read(int status, byte[] body) {
        var json = TrackerHttp.parsed(body);
        var error = json.path("error").isObject() ? json.path("error") : json;
        boolean failed = json.path("error").isObject() || json.path("error").asBoolean();
        if (failed && error.path("code").asInt() == NO_SUCH_ROUTE) {
            throw new NoSuchRoute();
        }
        if (failed && error.path("code").asInt() != 0 && status < 500 && status != 429) {
            throw failure(error.path("code").asInt(), error.path("message").asText());
        }
        if (status / 100 != 2) {
            throw new Unavailable("it answered with HTTP status " + status);
        }
        if (failed || !json.isObject()) {
            throw malformed();
        }
        return json;
    }

    static Unavailable malformed() {
        return new Unavailable("its answer was not what Bugzilla's API gives");
    }

    private static RuntimeException failure(int code, String message) {
        if (LOGIN_ERRORS.contains(code)) {
            return new KeyRefused("it does not accept the bot's credentials, error " + code);
        }
        if (ANONYMOUS_ERRORS.contains(code)
                || (code == UNNUMBERED && ASKS_FOR_KEY.matcher(message).find())) {
            return new KeyIgnored(code);
        }
        // Red Hat's server gives every database error this code; the index's name tells a duplicate from an outage.
        boolean duplicate = code == DUPLICATE_LINK && message.contains("ext_bz_bug_map_bug_id_idx");
        if (!duplicate && (code < 0 || code > UNNUMBERED)) {
            return new Unavailable("it failed with error " + code);
        }
        return code == UNNUMBERED ? unnumbered(message) : new Refusal(code, MEANINGS.getOrDefault(code, ""), "");
    }

    private static Refusal unnumbered(String message) {
        var words = Markdown.shortened(message, MAX_MESSAGE_LENGTH)
                .replaceAll("\\s+", " ")
                .strip();
        var meaning = UNNUMBERED_MEANINGS.entrySet().stream()
                .filter(known -> words.contains(known.getKey()))
                .map(Map.Entry::getValue)
                .sorted()
                .findFirst()
                .orElse("it breaks a rule of the site, which the same change by hand will show");
        return new Refusal(UNNUMBERED, meaning, ADDRESS_OR_KEY.matcher(words).replaceAll("…"));
    }
}
