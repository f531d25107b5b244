package dev.bowsprit.plugins.bugs.bugzilla;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Finding;
import dev.bowsprit.api.PluginOptions;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.Refusal;
import dev.bowsprit.plugins.bugs.tracker.Bug;
import dev.bowsprit.plugins.bugs.tracker.BugState;
import dev.bowsprit.plugins.bugs.tracker.Tracker;
import dev.bowsprit.plugins.bugs.tracker.TrackerConventions;
import dev.bowsprit.plugins.bugs.tracker.TrackerHttp;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Bugzilla as a {@link Tracker}. It needs no setting for the dialect: the bugs that it reads show which it is. */
public final class BugzillaClient implements Tracker {
    private static final int BATCH = 100;
    private static final List<String> FIELDS = List.of("_default", "external_bugs");

    private final BugzillaServer server;
    private final BugzillaHttp http;

    /** Every write takes a bug that was read, so this is known by then. */
    private volatile boolean hasExternalBugs = true;

    private volatile boolean signedIn;

    BugzillaClient(BugzillaServer server, Duration timeout) {
        this.server = server;
        this.http = new BugzillaHttp(server, timeout);
    }

    /** Adds the flags that {@link #connect} reads. */
    public static PluginSpec withFlags(PluginSpec spec) {
        return spec.flag(
                        BugzillaServer.ENDPOINT, "URL", "Bugzilla's base address. Needed if the bugzilla plugin is on.")
                .flag(
                        BugzillaServer.KEY_PATH,
                        "FILE",
                        "Holds Bugzilla's API key. Without one, bugs are read anonymously.")
                .flag(
                        BugzillaServer.AUTH_METHOD,
                        "METHOD",
                        "How the key is sent: bearer, query or x-bugzilla-api-key. By default, in that header and in bodies, never in a URL.")
                .flag(
                        BugzillaServer.TRACKER_ID,
                        "ID",
                        "GitHub's id among Bugzilla's external trackers, if links need it.");
    }

    /** Sends no request. Throws {@link IllegalArgumentException} if a flag is wrong. */
    public static Tracker connect(Environment environment) {
        return new BugzillaClient(BugzillaServer.from(environment::flag), TrackerHttp.TIMEOUT);
    }

    /** For {@code bowsprit doctor}. Throws {@link IllegalArgumentException} if a flag is wrong. */
    public static List<Finding> diagnose(PluginOptions options) {
        var server = BugzillaServer.from(options::flag);
        return new ServerCheck(server, new BugzillaHttp(server, TrackerHttp.TIMEOUT)).findings();
    }

    @Override
    public TrackerConventions conventions() {
        return new BugzillaConventions();
    }

    @Override
    public URI page(String id) {
        return URI.create(server.endpoint() + "/show_bug.cgi?id=" + URLEncoder.encode(id, UTF_8));
    }

    @Override
    public Optional<Bug> read(String id) {
        try {
            return Optional.of(id)
                    .filter(BugJson::isPossibleId)
                    .map(possible -> http.get(ReadRequest.bug(id).including(FIELDS), BugJson::showsAddresses))
                    .map(answer -> learnFrom(onlyBug(answer, id)));
        } catch (Refusal e) {
            if (e.code == BugzillaResponses.ACCESS_DENIED) {
                ruleOutIgnoredKey();
            }
            if (Set.of(BugzillaResponses.INVALID_ID, BugzillaResponses.NO_SUCH_BUG, BugzillaResponses.ACCESS_DENIED)
                    .contains(e.code)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Map<String, Bug> readAll(Collection<String> ids) {
        var wanted = ids.stream().filter(BugJson::isPossibleId).distinct().toList();
        var found = new HashMap<String, Bug>();
        for (int from = 0; from < wanted.size(); from += BATCH) {
            search(wanted.subList(from, Math.min(from + BATCH, wanted.size())), found);
        }
        if (found.size() < wanted.size()) {
            ruleOutIgnoredKey();
        }
        return found;
    }

    /** Red Hat's server may cut a result short, and then says how many bugs matched. */
    private void search(List<String> ids, Map<String, Bug> found) {
        var answer = http.get(
                ReadRequest.search(ids, BATCH).including(FIELDS),
                seen -> seen.path("bugs").size() == ids.size() && BugJson.showsAddresses(seen));
        var bugs = BugJson.bugsIn(answer);
        bugs.stream()
                .map(this::learnFrom)
                .filter(bug -> ids.contains(bug.id()))
                .forEach(bug -> found.put(bug.id(), bug));
        var rest = ids.stream().filter(id -> !found.containsKey(id)).toList();
        if (answer.path("total_matches").asInt() > bugs.size() && !rest.isEmpty()) {
            if (rest.size() == ids.size()) {
                throw BugzillaResponses.malformed();
            }
            search(rest, found);
        }
    }

    @Override
    public Optional<String> originOf(Bug bug) {
        return comments(bug).stream()
                .findFirst()
                .flatMap(first -> CloneRequest.originIn(first.path("text").asText()));
    }

    @Override
    public void move(Bug bug, BugState destination, Optional<String> comment) {
        var change = differences(bug.state(), destination);
        comment.ifPresent(text -> change.putObject("comment").put("body", text).put("is_private", true));
        try {
            update(bug, change);
        } catch (Refusal e) {
            // The demand for a comment has no number, and its words depend on the site's language.
            if (comment.isEmpty() && e.code == BugzillaResponses.UNNUMBERED) {
                var text = "Moved to " + destination + " by Bowsprit, following a pull request for this bug.";
                change.putObject("comment").put("body", text);
                update(bug, change);
            } else if (comment.isPresent() && e.code == BugzillaResponses.NO_PRIVATE_COMMENTS) {
                move(bug, destination, Optional.empty());
            } else {
                throw e;
            }
        }
    }

    @Override
    public void link(Bug bug, String address, String title) {
        if (!hasExternalBugs) {
            changeSeeAlso(bug, "add", address);
            return;
        }
        var link = externalBug(address);
        if (server.gitHubTracker() != 0) {
            link.put("ext_type_id", server.gitHubTracker()).remove("ext_type_url");
        }
        var parameters = BugzillaHttp.object();
        parameters.putArray("external_bugs").add(link);
        call("ExternalBugs.add_external_bug", bug, parameters, BugzillaResponses.DUPLICATE_LINK);
    }

    @Override
    public void unlink(Bug bug, String address) {
        if (hasExternalBugs) {
            call("ExternalBugs.remove_external_bug", bug, externalBug(address), BugzillaResponses.NO_SUCH_LINK);
        } else {
            changeSeeAlso(bug, "remove", address);
        }
    }

    @Override
    public String cloneOf(Bug original, NewClone wanted) {
        var read = ReadRequest.bug(original.id())
                .including(List.of("_default", "external_bugs", "flags", "sub_components"));
        var fields = onlyBug(http.get(read), original.id());
        var clone = CloneRequest.of(fields, comments(original), wanted.release());
        addIds(clone, "depends_on", List.of(wanted.dependsOn()));
        addIds(clone, "blocks", wanted.blocks());

        return new CloneFiling(http, fields).file(clone);
    }

    @Override
    public void redirectDependency(Bug bug, String wanted, List<String> unwanted) {
        var change = BugzillaHttp.object();
        var dependencies = change.putObject("depends_on");
        addIds(dependencies, "add", List.of(wanted));
        addIds(dependencies, "remove", unwanted);
        update(bug, change);
    }

    /**
     * A server that ignores the key's form answers as it does to the public, so a private bug would seem missing. The
     * default finds a form that the server takes.
     */
    private void ruleOutIgnoredKey() {
        if (!signedIn
                && server.keyFile().isPresent()
                && server.authentication() != BugzillaServer.Authentication.HEADER_AND_BODY) {
            signedIn = !http.getIfOffered(ReadRequest.signInProbe()).isMissingNode();
        }
    }

    private static JsonNode onlyBug(JsonNode answer, String id) {
        var bugs = BugJson.bugsIn(answer);
        if (bugs.size() != 1 || !bugs.get(0).path("id").asText().equals(id)) {
            throw BugzillaResponses.malformed();
        }
        return bugs.get(0);
    }

    private Bug learnFrom(JsonNode bug) {
        hasExternalBugs = BugJson.hasExternalBugs(bug);
        return BugJson.read(bug);
    }

    private List<JsonNode> comments(Bug bug) {
        var comments = http.get(ReadRequest.comments(bug.id())).at("/bugs/" + bug.id() + "/comments");
        if (!comments.isArray()) {
            throw BugzillaResponses.malformed();
        }
        return comments.valueStream().toList();
    }

    private static ObjectNode differences(BugState now, BugState destination) {
        var change = BugzillaHttp.object();
        if (!BugState.of(destination.status()).matches(now)) {
            change.put("status", destination.status());
        }
        if (!new BugState("", destination.resolution()).matches(now)) {
            change.put("resolution", destination.resolution());
        }
        return change;
    }

    /** Red Hat's extension knows an address as a site and an identifier on that site. */
    private static ObjectNode externalBug(String address) {
        int path = address.indexOf('/', "https://".length()) + 1;
        return BugzillaHttp.object()
                .put("ext_type_url", address.substring(0, path))
                .put("ext_bz_bug_id", address.substring(path));
    }

    private void call(String method, Bug bug, ObjectNode parameters, int harmlessError) {
        addIds(parameters, "bug_ids", List.of(bug.id()));
        try {
            http.call(method, parameters);
        } catch (Refusal e) {
            if (e.code != harmlessError) {
                throw e;
            }
        }
    }

    private void changeSeeAlso(Bug bug, String verb, String address) {
        var change = BugzillaHttp.object();
        change.putObject("see_also").putArray(verb).add(address);
        update(bug, change);
    }

    private void update(Bug bug, ObjectNode change) {
        http.send("PUT", "/rest/bug/" + bug.id(), change);
    }

    private static void addIds(ObjectNode json, String field, List<String> ids) {
        ids.forEach(id -> json.withArrayProperty(field).add(Long.parseLong(id)));
    }
}
