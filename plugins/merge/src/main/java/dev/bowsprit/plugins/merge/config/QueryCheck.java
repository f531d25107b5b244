package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.github.Label;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the operator what is wrong with a query. */
record QueryCheck(Query query, Source source) {
    private static final Pattern ORG = Pattern.compile("[\\w.-]+");
    private static final Pattern REPO = Pattern.compile("(\\w[\\w.-]{0,99})/(?!\\.\\.?$)[\\w.-]{1,100}");

    /** By plugin, the label that it sets to stop a merge. */
    private static final Map<String, String> BLOCKING = new TreeMap<>(Map.of(
            "blockade", "do-not-merge/blocked-paths",
            "cherry-pick-unapproved", "do-not-merge/cherry-pick-not-approved",
            "hold", "do-not-merge/hold",
            "invalidcommitmsg", "do-not-merge/invalid-commit-message",
            "mergecommitblocker", "do-not-merge/contains-merge-commits",
            "release-note", "do-not-merge/release-note-label-needed",
            "verify-owners", "do-not-merge/invalid-owners-file",
            "wip", "do-not-merge/work-in-progress"));

    void run(Loading loading) {
        checkScopes();
        checkConditions();
        refuseRepeats("orgs", query.orgs());
        refuseRepeats("repos", query.repos());
        refuseRepeats("excludedRepos", query.excludedRepos());
        refuseRepeats(
                "labels",
                query.labels().stream().map(choice -> joined(choice.labels())).toList());
        refuseRepeats("missingLabels", query.missingLabels());
        refuseRepeats("includedBranches", query.includedBranches());
        refuseRepeats("excludedBranches", query.excludedBranches());
        warnOfIgnoredPlugins(loading);
        if (query.repos().stream().allMatch(REPO.asMatchPredicate())) {
            loading.get(Protection.SETTING).contradictionsOf(query).forEach(source::warn);
        }
    }

    private void checkScopes() {
        if (query.scopes().isEmpty()) {
            source.error("a query needs orgs or repos");
        }
        refuse("orgs", query.orgs(), ORG.asMatchPredicate().negate(), "is not the name of an organization");
        refuse("repos", query.repos(), REPO.asMatchPredicate().negate(), "is not written org/repo");
        refuse("repos", query.repos(), this::isInOrgs, "is already covered by orgs");
        refuse("excludedRepos", query.excludedRepos(), repo -> !isInOrgs(repo), "is in none of the query's orgs");
    }

    private void checkConditions() {
        if (!query.includedBranches().isEmpty() && !query.excludedBranches().isEmpty()) {
            source.at("excludedBranches").error("a query cannot have both includedBranches and excludedBranches");
        }
        Predicate<Label> needed = label -> query.labels().contains(new LabelChoice(List.of(label)));
        refuse("missingLabels", query.missingLabels(), needed, "is also in labels");
    }

    private void warnOfIgnoredPlugins(Loading loading) {
        var ignored = BLOCKING.entrySet().stream()
                .filter(plugin -> query.scopes().stream().anyMatch(scope -> loading.lists(plugin.getKey(), scope)))
                .map(plugin -> Label.of(plugin.getValue()))
                .filter(label -> !query.missingLabels().contains(label))
                .toList();
        if (!ignored.isEmpty()) {
            source.at("missingLabels")
                    .warn("pull requests merge despite " + joined(ignored) + ", which a plugin here sets to stop them");
        }
    }

    private boolean isInOrgs(String repo) {
        var name = REPO.matcher(repo);
        return name.matches() && query.orgs().contains(name.group(1));
    }

    private <T> void refuseRepeats(String key, List<T> entries) {
        var seen = new HashSet<T>();
        refuse(key, entries, entry -> !seen.add(entry), "is listed twice");
    }

    private <T> void refuse(String key, List<T> entries, Predicate<T> isWrong, String problem) {
        entries.stream().filter(isWrong).forEach(entry -> source.at(key).error(entry + " " + problem));
    }

    private static String joined(List<Label> labels) {
        return labels.stream().map(Label::toString).collect(Collectors.joining(", "));
    }
}
