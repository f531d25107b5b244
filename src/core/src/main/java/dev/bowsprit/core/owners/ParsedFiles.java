package dev.bowsprit.core.owners;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;

/** Fetches and parses files, and remembers them, or their absence, by commit. What was used least goes first. */
final class ParsedFiles {
    private static final long MAX_BYTES_EACH = 8L * 1024 * 1024;
    private static final int BYTES_PER_ENTRY = 256;

    /** The aliases, and those of the wanted files that exist. */
    record Found(Aliases aliases, Map<String, OwnersFile> files) {}

    private record Id(String source, String path, boolean isPage) {}

    private final Cache<Id, Optional<OwnersFile>> owners =
            cache(file -> file.map(OwnersFile::weight).orElse(0));
    private final Cache<Id, Aliases> aliases = cache(Aliases::weight);

    /** Asks the source at most once. A read that fails throws, and is not remembered. */
    Found read(Source source, Conventions conventions, Set<String> paths) {
        var sourceId = source.id();
        var ids = paths.stream()
                .map(path -> new Id(sourceId, path, conventions.isPage(path)))
                .toList();
        var aliasesId = new Id(sourceId, conventions.aliasesPath(), false);
        var known = owners.getAllPresent(ids);
        var knownAliases = Optional.ofNullable(aliases.getIfPresent(aliasesId));

        var missing = new TreeSet<String>();
        ids.stream().filter(id -> !known.containsKey(id)).forEach(id -> missing.add(id.path()));
        if (knownAliases.isEmpty()) {
            missing.add(aliasesId.path());
        }
        Map<String, Optional<String>> texts = missing.isEmpty() ? Map.of() : source.files(missing);

        var files = new HashMap<String, OwnersFile>();
        ids.forEach(id -> Optional.ofNullable(known.get(id))
                .orElseGet(() -> parseOwners(id, texts))
                .ifPresent(file -> files.put(id.path(), file)));
        return new Found(knownAliases.orElseGet(() -> parseAliases(aliasesId, texts)), files);
    }

    private Optional<OwnersFile> parseOwners(Id id, Map<String, Optional<String>> texts) {
        var file = Optional.ofNullable(texts.get(id.path()))
                .flatMap(text -> id.isPage()
                        ? OwnersParser.frontMatter(id.path(), text)
                        : Optional.of(OwnersParser.ownersFile(id.path(), text)));
        owners.put(id, file);
        return file;
    }

    private Aliases parseAliases(Id id, Map<String, Optional<String>> texts) {
        var parsed = Optional.ofNullable(texts.get(id.path()))
                .map(text -> Aliases.parse(id.path(), text))
                .orElse(Aliases.NONE);
        aliases.put(id, parsed);
        return parsed;
    }

    private static <V> Cache<Id, V> cache(ToIntFunction<V> weight) {
        return Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES_EACH)
                .<Id, V>weigher((id, value) -> BYTES_PER_ENTRY + id.path().length() + weight.applyAsInt(value))
                .executor(Runnable::run)
                .build();
    }
}
