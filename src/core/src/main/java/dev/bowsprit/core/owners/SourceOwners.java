package dev.bowsprit.core.owners;

import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.api.owners.OwnersChange;
import dev.bowsprit.api.owners.Ownership;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
        var filesOver = new LinkedHashMap<String, List<String>>();
        paths.forEach(path -> filesOver.computeIfAbsent(path, conventions::filesOver));
        var wanted = filesOver.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        var found = parsed.read(source, conventions, wanted);
        var people = new People(found.aliases(), includesOutsiders());

        var levels = new HashMap<Match, Level>();
        var matches = mapValues(
                filesOver,
                (path, files) -> files.stream()
                        .flatMap(name -> Stream.ofNullable(found.files().get(name)))
                        .map(file -> {
                            var match = Match.of(file, path);
                            levels.computeIfAbsent(match, unused -> Level.of(file, match, people));
                            return match;
                        })
                        .toList());
        return answer(matches, levels, people);
    }

    @Override
    public OwnersChange changeBy(String head, ChangedFiles files) {
        return new Revision(this, head, files);
    }

    @Override
    public boolean includesOutsiders() {
        return conventions.includesOutsiders();
    }

    private Map<String, Ownership> answer(Map<String, List<Match>> matches, Map<Match, Level> levels, People people) {
        var isCollaborator = collaboratorsIn(levels.values());
        var shared = new HashMap<List<Match>, Ownership>();
        Function<List<Match>, Ownership> resolve = chain -> new PathOwners(
                conventions.ownersName(), chain.stream().map(levels::get).toList(), people, isCollaborator);
        return mapValues(matches, (path, chain) -> shared.computeIfAbsent(chain, resolve));
    }

    private Predicate<Login> collaboratorsIn(Collection<Level> levels) {
        if (includesOutsiders()) {
            return anyone -> true;
        }
        var named = levels.stream()
                .flatMap(level -> Stream.concat(level.logins(Role.APPROVERS), level.logins(Role.REVIEWERS)))
                .collect(Collectors.toSet());
        var collaborators = named.isEmpty() ? named : source.collaboratorsAmong(named);
        return collaborators::contains;
    }

    private static <A, B> Map<String, B> mapValues(Map<String, A> byPath, BiFunction<String, A, B> change) {
        var changed = new LinkedHashMap<String, B>();
        byPath.forEach((path, value) -> changed.put(path, change.apply(path, value)));
        return Collections.unmodifiableMap(changed);
    }
}
