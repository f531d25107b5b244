package dev.bowsprit.plugins.bugs.bugzilla;

import dev.bowsprit.api.Finding;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.KeyRefused;
import dev.bowsprit.plugins.bugs.tracker.Tracker.Denied;
import dev.bowsprit.plugins.bugs.tracker.Tracker.Unavailable;
import java.util.List;

/** What {@code bowsprit doctor} says of the server: that it answers, its version, and whether it takes the key. */
record ServerCheck(BugzillaServer server, BugzillaHttp http) {
    private static final String SERVER = "Bugzilla";
    private static final String KEY = "Bugzilla's API key";

    List<Finding> findings() {
        try {
            var version =
                    http.get(ReadRequest.version(), any -> true).path("version").asText("");
            if (!version.matches("[\\w.+~ -]{1,60}")) {
                throw BugzillaResponses.malformed();
            }
            return List.of(Finding.ok(SERVER, "version " + version + " at " + server.endpoint()), key());
        } catch (KeyRefused e) {
            return List.of(refused(e));
        } catch (Unavailable | Denied e) {
            return List.of(Finding.error(
                    SERVER,
                    server.endpoint() + " cannot be used: " + e.getMessage(),
                    "Check the network, and that " + BugzillaServer.ENDPOINT
                            + " is the base address of Bugzilla 5.0 or later, with its REST API under /rest."));
        }
    }

    private Finding key() {
        if (server.keyFile().isEmpty()) {
            return Finding.warning(
                    KEY,
                    "there is none, so only public bugs are read and none is changed",
                    "Set " + BugzillaServer.KEY_PATH + ".");
        }
        try {
            http.get(ReadRequest.signInProbe());
            return Finding.ok(KEY, "accepted");
        } catch (KeyRefused e) {
            return refused(e);
        } catch (Unavailable | Denied e) {
            return Finding.warning(
                    KEY,
                    "not checked: " + e.getMessage(),
                    "Let the account look up user 1, on stock Bugzilla also through /jsonrpc.cgi, or try again later.");
        }
    }

    private static Finding refused(KeyRefused refusal) {
        return Finding.error(
                KEY,
                "Bugzilla answers, but " + refusal.getMessage(),
                "Put a current key into the file of " + BugzillaServer.KEY_PATH + ". Leave "
                        + BugzillaServer.AUTH_METHOD
                        + " out, except for Red Hat's server, which needs bearer.");
    }
}
