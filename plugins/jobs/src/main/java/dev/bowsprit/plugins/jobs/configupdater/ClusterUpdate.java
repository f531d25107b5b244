package dev.bowsprit.plugins.jobs.configupdater;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.MergedPull;
import dev.bowsprit.git.pick.UnprovedRange;
import dev.bowsprit.plugins.jobs.cluster.Clusters;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings one cluster up to date with the files that a merged pull request touched. It can be repeated at any time. */
record ClusterUpdate(TaskContext context, Input input) {
    /** @param base empty in a task that version 1.0.0 stored */
    record Input(
            int number,
            String mergeCommit,
            String head,
            Optional<String> base,
            int commitCount,
            String branch,
            String cluster) {}

    /** What one ConfigMap is to get, or why its files cannot go into one. */
    private sealed interface Contents {
        record Read(ConfigMapChange change) implements Contents {}

        record TooLarge(String reason) implements Contents {}
    }

    private record Key(String name, String path, boolean gzip) {}

    /** Returns a line for each ConfigMap. The git cache is free again before the cluster, which may be slow, is asked. */
    List<String> run() {
        Map<ConfigMapRef, Contents> byDestination;
        try (var git = SharedCache.open(context)) {
            byDestination = read(git);
        }
        try (var clusters = new Clusters(context.environment())) {
            var configMaps = new ConfigMaps(clusters);
            return byDestination.entrySet().stream()
                    .map(entry -> write(configMaps, entry.getKey(), entry.getValue()))
                    .toList();
        }
    }

    /** ConfigMaps that get the same files, as those of many namespaces do, share one copy. */
    private Map<ConfigMapRef, Contents> read(Clone git) {
        var changed = git.pathsOf(landed(git));
        var tip = git.fetchBranch(context.actions().remote(), input.branch()).orElse(input.mergeCommit());
        var byKeys = new HashMap<List<Key>, Contents>();
        var byDestination = new LinkedHashMap<ConfigMapRef, Contents>();
        withMovedFiles(placementsOf(changed.stream()).toList(), git.paths(tip))
                .collect(Collectors.groupingBy(FilePlacement::destination, LinkedHashMap::new, Collectors.toList()))
                .forEach((destination, placements) -> {
                    var keys = placements.stream()
                            .map(file -> new Key(file.key(), file.path(), file.gzip()))
                            .toList();
                    byDestination.put(destination, byKeys.computeIfAbsent(keys, any -> read(git, tip, placements)));
                });
        return byDestination;
    }

    private static Contents read(Clone git, String tip, List<FilePlacement> placements) {
        try {
            return new Contents.Read(ConfigMapChange.read(git, tip, placements));
        } catch (IllegalArgumentException refusal) {
            return new Contents.TooLarge(String.valueOf(refusal.getMessage()));
        }
    }

    /** A file that the pull request below it in a stack has updated already is written again, which does no harm. */
    private Changeset landed(Clone git) {
        var base = input.base().orElse(input.mergeCommit());
        try {
            return git.landed(
                    new MergedPull(input.mergeCommit(), input.head(), base, input.commitCount()), commits -> Set.of());
        } catch (UnprovedRange unproved) {
            throw new Refused(
                    422, "the files that this pull request changed are not certain: " + unproved.getMessage());
        }
    }

    /** Adds the files of the same name that have the key of a deleted one by now, so that the key is not lost. */
    private Stream<FilePlacement> withMovedFiles(List<FilePlacement> placements, Set<String> present) {
        var gone = placements.stream()
                .filter(placement -> !present.contains(placement.path()))
                .collect(Collectors.groupingBy(placement -> MapEntry.fileName(placement.path())));
        var moved = placementsOf(present.stream().filter(path -> gone.containsKey(MapEntry.fileName(path))))
                .filter(found -> gone.getOrDefault(MapEntry.fileName(found.path()), List.of()).stream()
                        .anyMatch(found::sharesKeyWith));
        return Stream.concat(moved, placements.stream()).distinct();
    }

    private Stream<FilePlacement> placementsOf(Stream<String> paths) {
        var routes = context.setting(ConfigMapRoutes.SETTING);
        return paths.flatMap(path -> routes.of(context.repository().name(), path))
                .filter(placement -> placement.destination().cluster().equals(input.cluster()));
    }

    private String write(ConfigMaps configMaps, ConfigMapRef destination, Contents contents) {
        if (contents instanceof Contents.TooLarge tooLarge) {
            return UpdateComment.refused(destination, tooLarge.reason());
        }
        var revision = ((Contents.Read) contents).change();
        try {
            context.beforeWrite("update the ConfigMap " + destination.namespace() + "/" + destination.name() + " in "
                    + destination.cluster());
            if (!context.environment().isDryRun()) {
                configMaps.write(destination, revision);
            }
            return UpdateComment.updated(destination, revision);
        } catch (IllegalArgumentException refusal) {
            return UpdateComment.refused(destination, String.valueOf(refusal.getMessage()));
        }
    }
}
