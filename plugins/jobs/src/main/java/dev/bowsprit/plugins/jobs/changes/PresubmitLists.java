package dev.bowsprit.plugins.jobs.changes;

import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.config.EnabledScopes;
import dev.bowsprit.plugins.jobs.config.JobConfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the last list of each repository's presubmits, so that a change counts even if Bowsprit was down for it. Where
 * the feature was off until now, the list is only recorded. Lists go by the names in the configuration.
 */
public record PresubmitLists(Environment environment) {

    public static final Feature<?> FEATURE = Feature.own("status_reconciler");
    public static final Setting<EnabledScopes> SCOPES =
            Setting.derived("status_reconciler", loading -> EnabledScopes.of(FEATURE, loading));

    private static final String WATCHED = "presubmits-watched";
    private static final String LISTS = "presubmits/";
    private static final int PAGE = 200;

    /** A part of one list, since a whole one can outgrow a stored value. */
    private record Part(String repository, List<KnownPresubmit> jobs) {}

    /** Announces what has changed and then records it, so a crash repeats an announcement. Returns those repositories. */
    public List<RepoName> compareWith(JobConfig config) {
        var memory = environment.leaderMemory();
        var watched = environment.setting(SCOPES);
        var watchedBefore = memory.get(WATCHED, EnabledScopes.class).orElse(EnabledScopes.NONE);
        if (!watched.anyOn() && !watchedBefore.anyOn()) {
            return List.of();
        }
        var stored = storedLists();
        var repos = new LinkedHashSet<>(config.repositories().keySet());
        repos.addAll(stored.keySet());
        var changed = new ArrayList<RepoName>();
        for (var repo : repos) {
            boolean isWatched = watched.isOn(Optional.of(repo)) && environment.serves(Optional.of(repo));
            var before = stored.getOrDefault(repo, List.of());
            var now = isWatched
                    ? config.of(repo).presubmits().stream()
                            .map(KnownPresubmit::of)
                            .toList()
                    : List.<KnownPresubmit>of();
            var change =
                    PresubmitChange.between(before, now, environment.clock().instant());
            if (change.hasJobs()) {
                if (isWatched && watchedBefore.isOn(Optional.of(repo))) {
                    environment.publish(repo, Effects.announce(PresubmitChange.TOPIC, change));
                    changed.add(repo);
                }
                memory.together(changes -> store(repo, before.size(), now, changes));
            }
        }
        memory.put(WATCHED, watched);
        return changed;
    }

    private Map<RepoName, List<KnownPresubmit>> storedLists() {
        var lists = new HashMap<RepoName, List<KnownPresubmit>>();
        for (var part : environment.memory().list(LISTS, Part.class).values()) {
            lists.computeIfAbsent(RepoName.of(part.repository), any -> new ArrayList<>())
                    .addAll(part.jobs);
        }
        return lists;
    }

    private static void store(RepoName repo, int sizeBefore, List<KnownPresubmit> jobs, Memory into) {
        for (int from = 0; from < Math.max(sizeBefore, jobs.size()); from += PAGE) {
            var key = LISTS + repo.key() + "/" + from;
            if (from < jobs.size()) {
                into.put(key, new Part(repo.toString(), jobs.subList(from, Math.min(from + PAGE, jobs.size()))));
            } else {
                into.remove(key);
            }
        }
    }
}
