package dev.bowsprit.app.pick;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.bowsprit.git.Conflict;
import dev.bowsprit.git.Pick;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The outcome of a pick, for people and for programs. */
record Report(Pick pick, String onto, String targetCommit, String targetTree) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

    String json() {
        var json = JsonNodeFactory.instance.objectNode();
        if (pick instanceof Pick.Picked picked) {
            json.put("outcome", "clean")
                    .put("commit", picked.commit())
                    .put("tree", picked.tree())
                    .putArray("conflicts");
        } else if (pick instanceof Pick.Conflicted conflicted) {
            var paths = json.put("outcome", "conflict")
                    .putNull("commit")
                    .putNull("tree")
                    .putArray("conflicts");
            conflicted.paths().forEach(paths::add);
        } else {
            json.put("outcome", "empty")
                    .put("commit", targetCommit)
                    .put("tree", targetTree)
                    .putArray("conflicts");
        }
        return json.toString();
    }

    /** Control characters from files and their names do not reach the terminal. */
    String text() {
        if (pick instanceof Pick.Picked picked) {
            return "Picked onto " + onto + " as " + picked.commit()
                    + (picked.isNetChange()
                            ? "\nThe commits do not apply one by one, so this is their net change."
                            : "");
        }
        if (pick instanceof Pick.Conflicted conflicted) {
            var details = conflicted.conflicts().stream().map(Report::describe).collect(Collectors.joining("\n"));
            return "Conflicts with " + onto + ":\n"
                    + CONTROL.matcher(details.stripTrailing()).replaceAll("?");
        }
        return "Nothing to pick: " + onto + " has this change already.";
    }

    private static String describe(Conflict conflict) {
        var text = new StringBuilder(conflict.path() + ": " + conflict.kind().description() + "\n");
        conflict.hunks()
                .forEach(hunk -> text.append("  at line " + hunk.targetLine() + "\n")
                        .append(hunk.text().indent(4)));
        int hidden = conflict.hunkCount() - conflict.hunks().size();
        return hidden > 0 ? text + "  and " + hidden + " more\n" : text.toString();
    }
}
