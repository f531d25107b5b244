package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Weigher;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Bounded caches that do their upkeep on the calling thread. */
final class Caches {
    private Caches() {}

    /** For what cannot go stale. The weigher estimates bytes. */
    static <K, V> Cache<K, V> weighing(long maxBytes, Weigher<K, V> weigher) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .weigher(weigher)
                .build();
    }

    static <K, V> Cache<K, V> expiring(long maxEntries, Duration life, Clock clock) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(maxEntries)
                .expireAfterWrite(life)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .build();
    }

    /** Not {@code Cache.get}, which would hold up a webhook that changes the entry for the length of a request. */
    static <K, V> V remembered(Cache<K, V> cache, K key, Supplier<V> source) {
        var known = cache.getIfPresent(key);
        if (known == null) {
            known = source.get();
            cache.put(key, known);
        }
        return known;
    }
}
