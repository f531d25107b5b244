package dev.bowsprit.core.owners;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.api.owners.Ownership;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers for any number of paths with at most one read of files and one question about collaborators. */
record SourceOwners(Source source, Conventions conventions, ParsedFiles parsed) implements Owners {
    @Override
    public Map<String, Ownership> of(Collection<String> paths) {
        if (paths.isEmpty()) {
            return Map.of();
        }
        var filesOver = byPath(paths, conventions::filesOver);
        var wanted = filesOver.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        var found = parsed.read(source, conventions, wanted);
        var people = new People(found.aliases(), includesOutsiders());
        var levels = byPath(
                paths,
                path -> filesOver.getOrDefault(path, List.of()).stream()
                        .flatMap(file -> Stream.ofNullable(found.files().get(file)))
                        .map(file -> Level.of(file, path, people))
                        .toList());
        var isCollaborator = collaboratorsIn(levels.values());
        return byPath(
                paths,
                path -> new PathOwners(
                        path, conventions.ownersName(), levels.getOrDefault(path, List.of()), people, isCollaborator));
    }

    @Override
    public boolean includesOutsiders() {
        return conventions.includesOutsiders();
    }

    private Predicate<Login> collaboratorsIn(Collection<List<Level>> levels) {
        if (includesOutsiders()) {
            return anyone -> true;
        }
        var named = levels.stream()
                .flatMap(List::stream)
                .flatMap(level -> Stream.concat(level.logins(Role.APPROVERS), level.logins(Role.REVIEWERS)))
                .collect(Collectors.toSet());
        var collaborators = named.isEmpty() ? named : source.collaboratorsAmong(named);
        return collaborators::contains;
    }

    private static <V> Map<String, V> byPath(Collection<String> paths, Function<String, V> value) {
        var values = new LinkedHashMap<String, V>();
        paths.forEach(path -> values.computeIfAbsent(path, value));
        return Collections.unmodifiableMap(values);
    }
}
