package dev.bowsprit.sandbox.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla.Flavor;
import java.util.List;

/** Bugs and comments in the JSON of one flavor. */
record BugAnswers(Flavor flavor, List<String> includedFields, boolean cutsAddresses) {
    /** Those that hold one value on stock Bugzilla, and a list at Red Hat. */
    static final List<String> LISTED_AT_RED_HAT = List.of("component", "version", "target_release");

    private static final List<String> ON_REQUEST = List.of("external_bugs", "flags", "sub_components");

    JsonNode bugs(List<FiledBug> bugs) {
        var answer = JsonNodeFactory.instance.objectNode();
        answer.putArray("bugs").addAll(bugs.stream().map(this::bug).toList());
        return answer;
    }

    JsonNode comments(FiledBug bug) {
        var answer = JsonNodeFactory.instance.objectNode();
        var comments =
                answer.putObject("bugs").putObject(String.valueOf(bug.id())).putArray("comments");
        for (var remark : bug.remarks()) {
            comments.addObject()
                    .put("text", remark.text())
                    .put("creator", "reporter@example.test")
                    .put("time", remark.time().toString())
                    .put("is_private", remark.isPrivate());
        }
        return answer;
    }

    private ObjectNode bug(FiledBug bug) {
        var json = bug.fields()
                .put("id", bug.id())
                .put("is_open", bug.get("resolution").asText().isEmpty());
        addIds(json.putArray("depends_on"), bug.dependsOn());
        addIds(json.putArray("blocks"), bug.blocks());
        if (json.has("qa_contact")) {
            if (cutsAddresses) {
                json.put("qa_contact", json.get("qa_contact").asText().replaceFirst("@.*", ""));
            }
            json.putObject("qa_contact_detail").set("email", json.get("qa_contact"));
        }
        if (flavor == Flavor.RED_HAT) {
            LISTED_AT_RED_HAT.forEach(field -> json.putArray(field).add(bug.get(field)));
            addExternalBugs(json.putArray("external_bugs"), bug);
            ON_REQUEST.stream().filter(field -> !includedFields.contains(field)).forEach(json::remove);
        } else {
            json.set("target_milestone", json.remove("target_release"));
            bug.links().forEach(json.putArray("see_also")::add);
        }
        return json;
    }

    private static void addIds(ArrayNode ids, List<FiledBug> bugs) {
        bugs.forEach(bug -> ids.add(bug.id()));
    }

    private static void addExternalBugs(ArrayNode links, FiledBug bug) {
        for (var address : bug.links()) {
            var site = address.replaceFirst("(//[^/]*/).*", "$1");
            var link = links.addObject().put("bug_id", bug.id()).put("ext_bz_bug_id", address.substring(site.length()));
            link.putObject("type").put("url", site);
        }
    }
}
