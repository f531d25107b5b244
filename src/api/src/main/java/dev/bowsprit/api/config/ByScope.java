package dev.bowsprit.api.config;

import dev.bowsprit.api.github.RepoName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapping from {@code *}, {@code org} and {@code org/repo} to values, as a component of a setting. Immutable. */
public final class ByScope<V> {
    private final Map<String, V> values = new LinkedHashMap<>();

    public ByScope(Map<String, V> values) {
        values.forEach((scope, value) -> this.values.put(scope.toLowerCase(Locale.ROOT), value));
    }

    /** The value for the repository, else for its owner, else for {@code *}. */
    public Optional<V> narrowest(RepoName repo) {
        return all(repo).stream().reduce((wider, narrower) -> narrower);
    }

    /** The values that apply to the repository, widest first. */
    public List<V> all(RepoName repo) {
        return Stream.of("*", repo.owner().toLowerCase(Locale.ROOT), repo.key())
                .flatMap(scope -> Stream.ofNullable(values.get(scope)))
                .toList();
    }

    /** The value for {@code *}. */
    public Optional<V> everywhere() {
        return Optional.ofNullable(values.get("*"));
    }

    /** The scopes are in lower case. */
    public Map<String, V> asMap() {
        return Collections.unmodifiableMap(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByScope<?> scoped && values.equals(scoped.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
