package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import java.util.Optional;

/** Earlier answers. One is used only when GitHub has just said that it still holds, which costs no quota. */
final class Etags {
    private static final long MAX_BYTES = 8 << 20;
    private static final int HEADER_BYTES = 4096;
    private static final long MAX_POLLED_BYTES = 32 << 20;
    private static final int POLLED_HEADER_BYTES = 1024;

    private record Key(Identity identity, String path) {}

    private final Cache<Key, Response> answers =
            Caches.weighing(MAX_BYTES, (key, answer) -> HEADER_BYTES + answer.size());

    /** Apart from the rest, so that no burst of other reads makes the next catch-up pay for every repository. */
    private final Cache<Key, Response> polled =
            Caches.weighing(MAX_POLLED_BYTES, (key, answer) -> POLLED_HEADER_BYTES + answer.size());

    Optional<Response> lookUp(Identity identity, Request request) {
        return isGet(request)
                ? Optional.ofNullable(cacheFor(request).getIfPresent(new Key(identity, request.path())))
                : Optional.empty();
    }

    void remember(Identity identity, Request request, Response response) {
        if (isGet(request)
                && response.status() == 200
                && response.header("ETag").isPresent()
                && !mayGrowUnseen(response)) {
            cacheFor(request).put(new Key(identity, request.path()), response);
        }
    }

    private Cache<Key, Response> cacheFor(Request request) {
        return request.isPoll() ? polled : answers;
    }

    private static boolean isGet(Request request) {
        return request.method().equals("GET");
    }

    /** A tag covers the body alone. A full last page keeps its tag when a further page appears. */
    private static boolean mayGrowUnseen(Response response) {
        return !response.hasNextPage() && response.json().length() >= Library.PAGE_SIZE;
    }
}
