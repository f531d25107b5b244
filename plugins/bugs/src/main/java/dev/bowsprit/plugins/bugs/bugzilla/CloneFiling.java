package dev.bowsprit.plugins.bugs.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.plugins.bugs.bugzilla.BugzillaResponses.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Files a clone. Bugzilla checks values of a new bug that an old one may keep, so a refused clone is filed again without
 * them. One request makes a usable clone; those that follow only add what it can do without.
 */
record CloneFiling(BugzillaHttp http, JsonNode original) {
    private static final Logger LOG = LoggerFactory.getLogger(CloneFiling.class);
    private static final String OPEN_TO_CC = "is_cc_accessible";
    private static final String QA_CONTACT = "qa_contact";

    /** Returns the clone's id. */
    String file(ObjectNode clone) {
        var custom = new CustomFields(original, http);
        clone.setAll(custom.values());
        shutOutDefaultPeople(clone);
        String id;
        List<JsonNode> flagsLeft = List.of();
        try {
            id = create(clone);
        } catch (Refusal refusal) {
            var plainer = clone.deepCopy();
            plainer.remove("flags");
            if (refusal.code == BugzillaResponses.UNNUMBERED) {
                CloneRequest.replaceRetiredValues(plainer, http);
            }
            if (plainer.equals(clone)) {
                throw refusal;
            }
            id = create(plainer);
            flagsLeft = clone.path("flags").valueStream().toList();
        }
        admitOriginalPeople(id);
        changeIfAllowed(id, custom.correctionFor(id));
        for (var flag : flagsLeft) {
            changeIfAllowed(
                    id,
                    BugzillaHttp.object()
                            .set("flags", JsonNodeFactory.instance.arrayNode().add(flag)));
        }
        return id;
    }

    /**
     * Bugzilla gives a new bug its component's default CC list, and the default QA contact if it names none. They could
     * read the clone of a private bug that they cannot read, so it starts closed to its CC list and with a contact.
     */
    private void shutOutDefaultPeople(ObjectNode clone) {
        if (closesToCcList()) {
            clone.put(OPEN_TO_CC, false);
        }
        if (borrowsQaContact()) {
            clone.set(QA_CONTACT, original.get("assigned_to"));
        }
    }

    private void admitOriginalPeople(String id) {
        if (!closesToCcList() && !borrowsQaContact()) {
            return;
        }
        var filed = http.getIfOffered(ReadRequest.bug(id).including(List.of("cc", QA_CONTACT)))
                .at("/bugs/0");
        var change = BugzillaHttp.object();
        if (closesToCcList() && filed.path("cc").isArray()) {
            var added = new ArrayList<>(BugJson.texts(filed.path("cc")));
            added.removeAll(BugJson.texts(original.path("cc")));
            added.forEach(change.put(OPEN_TO_CC, true).putObject("cc").putArray("remove")::add);
        }
        if (borrowsQaContact() && !filed.path(QA_CONTACT).asText("").isEmpty()) {
            change.put(QA_CONTACT, "");
        }
        changeIfAllowed(id, change);
    }

    private boolean closesToCcList() {
        return isPrivate() && original.path(OPEN_TO_CC).asBoolean();
    }

    /** The assignee stands in, who may read the bug in any case. */
    private boolean borrowsQaContact() {
        return isPrivate()
                && original.has("assigned_to")
                && original.path(QA_CONTACT).asText("").isEmpty();
    }

    private boolean isPrivate() {
        return !original.path("groups").isEmpty();
    }

    private String create(ObjectNode clone) {
        var id = http.send("POST", "/rest/bug", clone).path("id").asText();
        if (!BugJson.isPossibleId(id)) {
            throw BugzillaResponses.malformed();
        }
        return id;
    }

    private void changeIfAllowed(String id, ObjectNode change) {
        try {
            if (!change.isEmpty()) {
                http.send("PUT", "/rest/bug/" + id, change);
            }
        } catch (Refusal e) {
            var fields = change.properties().stream().map(Map.Entry::getKey).toList();
            LOG.warn("Bug {} differs from its original in {}: {}", id, fields, e.getMessage());
        }
    }
}
