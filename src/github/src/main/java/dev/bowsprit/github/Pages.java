package dev.bowsprit.github;

import dev.bowsprit.api.github.Refused;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows the cursors of GraphQL connections. */
final class Pages {
    /** Ends a list that never does. */
    static final int MAX_PAGES = 1000;

    private Pages() {}

    /** Every node of a connection. The first page is asked for with no cursor. */
    static Stream<Json> all(Function<Optional<String>, Json> pageAfter) {
        return from(pageAfter.apply(Optional.empty()), pageAfter);
    }

    /** Every node of a connection whose first page is at hand. */
    static Stream<Json> from(Json first, Function<Optional<String>, Json> pageAfter) {
        var nodes = new ArrayList<>(first.nodes().toList());
        var page = first;
        for (int count = 1; page.at("pageInfo", "hasNextPage").isTrue(); count++) {
            checkCount(count);
            page = pageAfter.apply(Optional.of(page.at("pageInfo", "endCursor").text()));
            page.nodes().forEach(nodes::add);
        }
        return nodes.stream();
    }

    static Map<String, Object> after(Optional<String> cursor, Map<String, ?> variables) {
        var all = new HashMap<String, Object>(variables);
        cursor.ifPresent(value -> all.put("cursor", value));
        return all;
    }

    static void checkCount(int pages) {
        if (pages >= MAX_PAGES) {
            throw new Refused(413, "a list on GitHub has more than " + MAX_PAGES + " pages");
        }
    }
}
