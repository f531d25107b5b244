package dev.bowsprit.plugins.bugs.bugzilla;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.List;

/** One read in both of Bugzilla's APIs, which answer alike: as a REST path, and as a JSON-RPC method with parameters. */
record ReadRequest(String path, String method, ObjectNode parameters) {
    static ReadRequest version() {
        return of("/rest/version", "Bugzilla.version");
    }

    /** Stock Bugzilla cannot be asked who is calling, but it answers this only to those who have signed in. */
    static ReadRequest signInProbe() {
        return of("/rest/user", "User.get").with("ids", List.of("1")).including(List.of("id"));
    }

    static ReadRequest bug(String id) {
        return about(id, "", "Bug.get");
    }

    static ReadRequest comments(String id) {
        return about(id, "/comment", "Bug.comments");
    }

    static ReadRequest search(List<String> ids, int limit) {
        var search = of("/rest/bug", "Bug.search").with("id", ids);
        return new ReadRequest(search.path + "&limit=" + limit, search.method, search.parameters.put("limit", limit));
    }

    static ReadRequest fields(List<String> names) {
        var request = of("/rest/field/bug", "Bug.fields");
        for (var name : names) {
            request = request.with("names", List.of(name));
        }
        return request;
    }

    static ReadRequest product(String name) {
        return of("/rest/product", "Product.get").with("names", List.of(name));
    }

    ReadRequest including(List<String> fields) {
        return with("include_fields", fields);
    }

    ReadRequest excluding(List<String> fields) {
        return with("exclude_fields", fields);
    }

    private static ReadRequest of(String path, String method) {
        return new ReadRequest(path, method, BugzillaHttp.object());
    }

    private static ReadRequest about(String id, String tail, String method) {
        var request = of("/rest/bug/" + id + tail, method);
        request.parameters.putArray("ids").add(id);
        return request;
    }

    private ReadRequest with(String name, List<String> values) {
        var more = parameters.deepCopy();
        values.forEach(more.withArrayProperty(name)::add);
        var encoded =
                values.stream().map(value -> URLEncoder.encode(value, UTF_8)).toList();
        return new ReadRequest(
                path + (path.contains("?") ? "&" : "?") + name + "=" + String.join(",", encoded), method, more);
    }
}
