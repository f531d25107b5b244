package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import java.util.Optional;

/** Earlier answers. One is used only when GitHub has just said that it still holds, which costs no quota. */
final class Etags {
    private static final long MAX_BYTES = 8 << 20;
    private static final int HEADER_BYTES = 4096;

    private record Key(Identity identity, String path) {}

    private final Cache<Key, Response> answers =
            Caches.weighing(MAX_BYTES, (key, answer) -> HEADER_BYTES + answer.size());

    Optional<Response> lookUp(Identity identity, Request request) {
        return isGet(request)
                ? Optional.ofNullable(answers.getIfPresent(new Key(identity, request.path())))
                : Optional.empty();
    }

    void remember(Identity identity, Request request, Response response) {
        if (isGet(request)
                && response.status() == 200
                && response.header("ETag").isPresent()
                && !mayGrowUnseen(response)) {
            answers.put(new Key(identity, request.path()), response);
        }
    }

    private static boolean isGet(Request request) {
        return request.method().equals("GET");
    }

    /** A tag covers the body alone. A full last page keeps its tag when a further page appears. */
    private static boolean mayGrowUnseen(Response response) {
        return !response.hasNextPage() && response.json().length() >= Library.PAGE_SIZE;
    }
}
