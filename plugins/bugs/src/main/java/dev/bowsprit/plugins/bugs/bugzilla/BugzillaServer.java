package dev.bowsprit.plugins.bugs.bugzilla;

import dev.bowsprit.plugins.bugs.tracker.ServerFlags;
import dev.bowsprit.plugins.bugs.tracker.TrackerHttp;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * The Bugzilla that the flags name.
 *
 * @param endpoint the base address, with no slash at its end
 * @param keyFile is read for each request, so that a new key needs no restart
 * @param gitHubTracker Red Hat's number for GitHub as an external tracker; 0 to name it by its address
 */
record BugzillaServer(String endpoint, Optional<Path> keyFile, Authentication authentication, int gitHubTracker) {
    static final String ENDPOINT = "--bugzilla-endpoint";
    static final String KEY_PATH = "--bugzilla-api-key-path";
    static final String AUTH_METHOD = "--bugzilla-auth-method";
    static final String TRACKER_ID = "--bugzilla-github-external-tracker-id";

    enum Authentication {
        BEARER,
        QUERY,
        HEADER,
        /** The default. See {@link BugzillaHttp}. */
        HEADER_AND_BODY
    }

    /** Throws {@link IllegalArgumentException}, naming the flag, if one is wrong. */
    static BugzillaServer from(Function<String, Optional<String>> flags) {
        var given = new ServerFlags(flags);
        return new BugzillaServer(
                given.endpoint(ENDPOINT, "bugzilla"),
                given.secretFile(KEY_PATH, TrackerHttp.TOKEN),
                authentication(given.text(AUTH_METHOD)),
                trackerId(given.text(TRACKER_ID)));
    }

    private static Authentication authentication(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "" -> Authentication.HEADER_AND_BODY;
            case "bearer" -> Authentication.BEARER;
            case "query" -> Authentication.QUERY;
            case "x-bugzilla-api-key" -> Authentication.HEADER;
            default -> throw new IllegalArgumentException(AUTH_METHOD + " must be bearer, query or x-bugzilla-api-key");
        };
    }

    private static int trackerId(String value) {
        if (!value.matches("\\d{0,9}")) {
            throw new IllegalArgumentException(TRACKER_ID + " must be a whole number");
        }
        return value.isEmpty() ? 0 : Integer.parseInt(value);
    }
}
