package dev.bowsprit.api.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads YAML from elsewhere, such as a repository, by the rules of {@link Setting}. Any thread may use it. */
public interface YamlFiles {
    /**
     * What a reading came to. Each problem is one line that starts with {@code file:line}, and may quote the files.
     *
     * @param value empty if, and only if, there are errors
     */
    record Outcome<T>(Optional<T> value, List<String> errors, List<String> warnings) {}

    /**
     * Binds each {@code .yaml} and {@code .yml} file that no {@code .prowignore} among the files excludes, in the order
     * of their paths. Together they may have 2 MiB.
     *
     * @param texts by path, with {@code /} between folders
     * @param assemble makes one value of them, and reports what is wrong through their {@link Source}s
     */
    <F extends Record, T> Outcome<T> read(Map<String, String> texts, Class<F> type, Function<List<F>, T> assemble);
}
