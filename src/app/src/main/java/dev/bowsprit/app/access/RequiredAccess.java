package dev.bowsprit.app.access;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.spi.Declaration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The permissions and webhook events that a set of plugins needs, under GitHub's names. */
public final class RequiredAccess {
    private static final String READ = "read";
    private static final String WRITE = "write";
    private static final List<String> LEVELS = List.of(READ, WRITE, "admin");

    /** A pull request is read in one query with its checks and their workflows, whichever plugin asks. */
    private static final List<Need> OF_EVERY_PLUGIN = List.of(
            need("metadata", READ, "label", "repository"),
            need("issues", WRITE, "issues", "issue_comment"),
            need("pull_requests", WRITE, "pull_request", "pull_request_review", "pull_request_review_comment"),
            need("members", READ, "member", "membership", "organization", "team"),
            need("contents", READ, "push"),
            need("statuses", READ),
            need("checks", READ),
            need("actions", READ));

    /** GitHub sends an event only to an App that has the permission which goes with it. */
    private record Need(String permission, String level, List<String> events) {}

    private final List<Need> needs;

    private RequiredAccess(Stream<Need> needs) {
        this.needs = needs.distinct().toList();
    }

    /** For all their features, so that one can be turned on later without a visit to GitHub. */
    public static RequiredAccess neededBy(Collection<PluginSpec> plugins) {
        return of(plugins.stream().flatMap(plugin -> declaredBy(plugin, feature -> true)));
    }

    public static RequiredAccess of(Stream<AppAccess> declared) {
        return new RequiredAccess(Stream.concat(OF_EVERY_PLUGIN.stream(), declared.flatMap(RequiredAccess::needsOf)));
    }

    public static Stream<AppAccess> declaredBy(PluginSpec plugin, Predicate<Feature<?>> isOn) {
        return Stream.concat(
                declaredBy(plugin),
                plugin.declared(Declaration.NeedsWhere.class).stream()
                        .filter(needs -> isOn.test(needs.feature()))
                        .map(Declaration.NeedsWhere::access));
    }

    public static Stream<AppAccess> declaredBy(PluginSpec plugin) {
        return plugin.declared(Declaration.Needs.class).stream().flatMap(needs -> needs.access().stream());
    }

    /** GitHub lists no permission about members for an installation on a person's account. */
    public RequiredAccess outsideOrganizations() {
        return new RequiredAccess(
                needs.stream().filter(need -> !need.permission().equals("members")));
    }

    /** The same permissions, and no events. */
    public RequiredAccess withoutWebhooks() {
        return new RequiredAccess(needs.stream().map(need -> need(need.permission(), need.level())));
    }

    /** The level of each. */
    public SortedMap<String, String> permissions() {
        return needs.stream()
                .collect(Collectors.toMap(
                        Need::permission, Need::level, (one, other) -> covers(one, other) ? one : other, TreeMap::new));
    }

    public List<String> events() {
        return needs.stream().flatMap(need -> need.events().stream()).sorted().toList();
    }

    /** Each as {@code name: level}. */
    public List<String> permissionsMissingFrom(Map<String, String> granted) {
        return permissions().entrySet().stream()
                .filter(needed -> !covers(granted.getOrDefault(needed.getKey(), "none"), needed.getValue()))
                .map(needed -> needed.getKey() + ": " + needed.getValue())
                .toList();
    }

    public List<String> eventsMissingFrom(Set<String> subscribed) {
        return events().stream().filter(event -> !subscribed.contains(event)).toList();
    }

    /** The same for the scopes of a classic token. */
    public List<String> scopesMissingFrom(Set<String> granted) {
        var missing = new ArrayList<String>();
        if (!granted.contains("repo")) {
            missing.add("repo");
        }
        if (Collections.disjoint(granted, Set.of("read:org", "write:org", "admin:org"))) {
            missing.add("read:org");
        }
        if (permissions().containsKey("workflows") && !granted.contains("workflow")) {
            missing.add("workflow");
        }
        return missing;
    }

    private static boolean covers(String granted, String needed) {
        return LEVELS.indexOf(granted) >= LEVELS.indexOf(needed);
    }

    private static Stream<Need> needsOf(AppAccess access) {
        return switch (access) {
            case WRITE_CONTENTS -> Stream.of(need("contents", WRITE));
            case WRITE_WORKFLOWS -> Stream.of(need("workflows", WRITE));
            case MERGE -> Stream.of(need("contents", WRITE), need("workflows", WRITE));
            case WRITE_ADMINISTRATION -> Stream.of(need("administration", WRITE, "branch_protection_rule"));
            case WRITE_STATUSES -> Stream.of(need("statuses", WRITE));
            case WRITE_CHECKS -> Stream.of(need("checks", WRITE));
            case WRITE_ACTIONS -> Stream.of(need("actions", WRITE));
            case CHECK_EVENTS ->
                Stream.of(need("statuses", READ, "status"), need("checks", READ, "check_run", "check_suite"));
            case MERGE_QUEUE_EVENTS -> Stream.of(need("merge_queues", READ, "merge_group"));
            case WORKFLOW_EVENTS -> Stream.of(need("actions", READ, "workflow_run"));
        };
    }

    private static Need need(String permission, String level, String... events) {
        return new Need(permission, level, List.of(events));
    }
}
