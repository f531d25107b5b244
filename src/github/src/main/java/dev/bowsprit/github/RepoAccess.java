package dev.bowsprit.github;

import dev.bowsprit.api.github.RepoName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Requests about one repository. */
record RepoAccess(RepoName name, Session session) {
    String path(String tail) {
        return "/repos/" + name + tail;
    }

    /** The query's {@code repository}. */
    Json query(Query query, Map<String, ?> variables) {
        return query(query.document(), variables);
    }

    /** Every node of the connection that {@code field} names in the repository. */
    Stream<Json> list(Query query, Map<String, ?> variables, String field) {
        return Pages.all(cursor -> query(query, Pages.after(cursor, variables)).at(field));
    }

    /** One key's share of the answer to a batch, and the whole of it. */
    record Part(String key, Json result, Json repository) {}

    /** Asks about many keys with one query for each hundred. */
    List<Part> batch(Query query, Map<String, ?> shared, Collection<String> keys) {
        var all = List.copyOf(new LinkedHashSet<>(keys));
        var parts = new ArrayList<Part>();
        for (int start = 0; start < all.size(); start += Query.BATCH_SIZE) {
            parts.addAll(oneBatch(query, shared, all.subList(start, Math.min(all.size(), start + Query.BATCH_SIZE))));
        }
        return parts;
    }

    private List<Part> oneBatch(Query query, Map<String, ?> shared, List<String> keys) {
        var variables = new HashMap<String, Object>(shared);
        IntStream.range(0, keys.size()).forEach(index -> variables.put(Query.alias(index), keys.get(index)));
        var repository = query(query.document(keys.size()), variables);
        return IntStream.range(0, keys.size())
                .mapToObj(index -> new Part(keys.get(index), repository.at(Query.alias(index)), repository))
                .toList();
    }

    private Json query(String document, Map<String, ?> variables) {
        var all = new HashMap<String, Object>(variables);
        all.put("owner", name.owner());
        all.put("name", name.name());
        var repository = session.query(document, all).at("repository");
        if (!repository.isPresent()) {
            throw repository.fault("is missing");
        }
        return repository;
    }
}
