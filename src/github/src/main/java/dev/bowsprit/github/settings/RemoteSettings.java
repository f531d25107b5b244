package dev.bowsprit.github.settings;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.Protection;
import dev.bowsprit.api.reconcile.RepoSettings;
import dev.bowsprit.api.reconcile.SettingChange;
import dev.bowsprit.github.http.GitHubRequest;
import dev.bowsprit.github.http.JsonValue;
import dev.bowsprit.github.http.Refusals;
import dev.bowsprit.github.read.ChangePolling;
import dev.bowsprit.github.read.ClientCaches;
import dev.bowsprit.github.session.RepoSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The labels and branch protection of one repository. Every read is a poll, so GitHub can answer 304, which is free. */
public record RemoteSettings(RepoSession repo, ClientCaches caches) implements RepoSettings {
    /** How often a migration looks for items that got the old label while it ran. */
    private static final int MIGRATION_ROUNDS = 3;

    /** A ruleset also makes a branch {@code protected}. */
    @Override
    public Map<String, Guard> branches() {
        var branches = new TreeMap<String, Guard>();
        new ChangePolling(repo).branches().forEach(branch -> {
            boolean isByRule = branch.optional("protection", "enabled")
                    .map(JsonValue::isTrue)
                    .orElse(true);
            var guard = isByRule ? Guard.PROTECTION : Guard.RULESET;
            branches.put(branch.text("name"), branch.isTrue("protected") ? guard : Guard.NONE);
        });
        return branches;
    }

    /** A caller who may not see protection also gets a 404, with other words. */
    @Override
    public Optional<Protection> protectionOf(String branch) {
        var request = GitHubRequest.poll(repo.path(protectionPath(branch)), ProtectionJson.pointers());
        return Refusals.unless(
                RemoteSettings::isUnprotected,
                () -> ProtectionJson.read(repo.session().send(request).json()));
    }

    @Override
    public List<LabelDefinition> labels() {
        return repo.list("/labels", "/name", "/color", "/description")
                .map(label -> new LabelDefinition(label.label(), label.text("color"), label.textOrEmpty("description")))
                .toList();
    }

    @Override
    public List<Integer> itemsWith(Label label, long atMost) {
        return itemsWith(label)
                .limit(atMost)
                .map(item -> item.integer("number"))
                .toList();
    }

    public void change(SettingChange change, Runnable beforeEach) {
        beforeEach.run();
        if (change instanceof SettingChange.Protect protect) {
            repo.write(
                    "PUT", protectionPath(protect.branch()), ProtectionJson.request(protect.found(), protect.wanted()));
            caches.mergeRules.forget(repo.name());
        } else if (change instanceof SettingChange.Unprotect unprotect) {
            Refusals.unless(
                    RemoteSettings::isUnprotected,
                    () -> repo.write("DELETE", protectionPath(unprotect.branch()), Map.of()));
            caches.mergeRules.forget(repo.name());
        } else {
            changeLabel(change, beforeEach);
            caches.labels.forget(repo.name());
        }
    }

    private void changeLabel(SettingChange change, Runnable beforeEach) {
        if (change instanceof SettingChange.CreateLabel create) {
            repo.write("POST", "/labels", fields("name", create.wanted()));
        } else if (change instanceof SettingChange.EditLabel edit) {
            repo.write("PATCH", labelPath(edit.found()), fields("new_name", edit.wanted()));
        } else if (change instanceof SettingChange.MigrateLabel migrate) {
            migrate(migrate, beforeEach);
        } else if (change instanceof SettingChange.DeleteLabel delete) {
            if (!delete.items()
                    .containsAll(itemsWith(delete.label(), delete.items().size() + 1L))) {
                throw new RetryLater("the label " + delete.label() + " has just been put on another item");
            }
            beforeEach.run();
            delete(delete.label());
        }
    }

    /** The old label goes only after a whole listing in which no item lacked the new one. */
    private void migrate(SettingChange.MigrateLabel migration, Runnable beforeEach) {
        var body = Map.of("labels", List.of(migration.wanted().toString()));
        for (int round = 0; round < MIGRATION_ROUNDS; round++) {
            var lacking = itemsWith(migration.old())
                    .filter(item -> !has(item, migration.wanted()))
                    .iterator();
            if (!lacking.hasNext()) {
                beforeEach.run();
                delete(migration.old());
                return;
            }
            lacking.forEachRemaining(item -> {
                beforeEach.run();
                repo.write("POST", "/issues/" + item.integer("number") + "/labels", body);
            });
        }
        throw new RetryLater("some items with the label " + migration.old() + " still lack " + migration.wanted());
    }

    /** GitHub's filter takes a comma to separate two labels, and would then find nothing. */
    private Stream<JsonValue> itemsWith(Label label) {
        var filter = label.toString().contains(",") ? "" : "&labels=" + GitHubRequest.segment(label);
        return repo.list("/issues?state=all&sort=created&direction=asc" + filter, "/number", "/labels")
                .filter(item -> has(item, label));
    }

    private void delete(Label label) {
        Refusals.ifFound(() -> repo.write("DELETE", labelPath(label), Map.of()));
    }

    private static boolean has(JsonValue item, Label label) {
        return item.elements("labels").map(JsonValue::label).anyMatch(label::equals);
    }

    private static boolean isUnprotected(Refused refusal) {
        return Refusals.says(refusal, 404, "Branch not");
    }

    private static Map<String, String> fields(String nameField, LabelDefinition label) {
        return Map.of(nameField, label.name().toString(), "color", label.color(), "description", label.description());
    }

    private static String labelPath(Label label) {
        return "/labels/" + GitHubRequest.segment(label);
    }

    private static String protectionPath(String branch) {
        return "/branches/" + GitHubRequest.segment(branch) + "/protection";
    }
}
