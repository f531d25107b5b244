package dev.bowsprit.git.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.git.TestRepository.Revision;
import dev.bowsprit.git.history.BranchHistory;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.GitCommands;
import dev.bowsprit.git.pick.MergedPull;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BranchHistoryTest extends HostedProject {
    private Revision edit(Revision parent, String message, int line, String word) {
        return project.commit(message, "bob", parent.files().editing("f", line, word), parent);
    }

    private Revision merge(Revision base, Revision head) {
        return project.commit("Merge", "bob", head.files(), base, head);
    }

    private Revision revert(Revision parent, String id, Revision backTo) {
        return project.commit("Revert\r\n\r\nThis reverts commit " + id + ".", "bob", backTo.files(), parent);
    }

    private static String from(Revision origin) {
        return "Copy\n\n(cherry picked from commit " + origin.id() + ")\n";
    }

    @Test
    void aCopyIsKnownByItsOriginOrItsPatchUntilItIsReverted() {
        var one = edit(first, "One", 6, "one");
        var two = edit(one, "Two", 15, "two");
        var fix = merge(first, two);
        var branch = project.after(
                first,
                files -> files.with("f", "shifted\n" + files.files().get("f").content()));
        var half = edit(first, from(one), 6, "adapted");
        var both = edit(half, from(two), 15, "adapted");
        var merged = merge(first, both);
        var undone = revert(merged, merged.id().substring(0, 9), first);
        var squashed = project.commit(
                "Both",
                "bob",
                two.files().with("f", "shifted\n" + two.files().files().get("f").content()),
                branch);
        var rows = new LinkedHashMap<String, Map.Entry<Revision, String>>();
        rows.put("another change", Map.entry(edit(first, "Other", 6, "other"), "none"));
        rows.put("one of two commits", Map.entry(half, "none"));
        rows.put("each commit named", Map.entry(both, "stands"));
        rows.put("the merge named", Map.entry(edit(first, from(fix), 6, "adapted"), "stands"));
        rows.put("the whole patch, on other lines", Map.entry(squashed, "stands"));
        rows.put("one named, one by its patch", Map.entry(edit(half, "Two", 15, "two"), "stands"));
        rows.put("its merge reverted", Map.entry(undone, "reverted"));
        rows.put("one commit reverted", Map.entry(revert(merged, both.id(), half), "reverted"));
        rows.put("the original's revert backported", Map.entry(revert(merged, fix.id(), first), "reverted"));
        rows.put("the revert reverted", Map.entry(revert(undone, undone.id(), merged), "stands"));
        rows.put("made again", Map.entry(edit(revert(merged, fix.id(), first), from(fix), 6, "again"), "stands"));

        var found = withClone(clone -> {
            clone.fetch(rows.values().stream().map(row -> row.getKey().id()).toList());
            var change = clone.landed(new MergedPull(fix.id(), two.id(), first.id(), 2), commits -> Set.of());
            var fingerprint = clone.search().fingerprint(change, List.of());
            return rows.entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey,
                            row -> clone.search()
                                    .between(
                                            fix.id(),
                                            row.getValue().getKey().id(),
                                            history -> history.copyOf(fingerprint))
                                    .map(copy -> copy.stands() ? "stands" : "reverted")
                                    .orElse("none")));
        });

        rows.forEach((name, row) -> assertThat(found.get(name)).as(name).isEqualTo(row.getValue()));
    }

    @Test
    void twoChangesToOneBinaryFileDiffer() {
        var base = project.after(first, files -> files.with("logo", "\0old"));
        var fix = project.after(base, files -> files.with("logo", "\0new"));
        var other = project.after(base, files -> files.with("logo", "\0other"));

        Optional<BranchHistory.Copy> copy = withClone(clone -> clone.search()
                .between(
                        fix.id(),
                        other.id(),
                        history -> history.copyOf(clone.search().fingerprint(landed(clone, fix.id()), List.of()))));

        assertThat(copy).isEmpty();
    }

    @Test
    void theCommandsPassCommitsThatTheTargetHasOnlyTogether() {
        var one = edit(first, "One", 6, "one");
        var two = edit(one, "Two", 6, "two");
        var three = edit(two, "Three", 15, "three");
        var target = edit(edit(first, "Both", 6, "two"), "Clash", 15, "clash");
        var change = new Changeset(Optional.of(first.id()), three.id(), List.of(one.id(), two.id(), three.id()), false);

        GitCommands commands = withClone(clone -> clone.commandsToPick(List.of(change), target.id()));

        assertThat(commands).isEqualTo(new GitCommands(List.of(three.id()), List.of()));
    }
}
