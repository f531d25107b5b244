package dev.bowsprit.plugins.bugs.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.plugins.bugs.tracker.Bug;
import dev.bowsprit.plugins.bugs.tracker.BugState;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads bugs as Red Hat's server or stock Bugzilla sends them. */
final class BugJson {
    static final String UNSET = "---";

    private BugJson() {}

    /** The bugs of an answer. One that lacks what every Bugzilla sends makes the whole answer malformed. */
    static List<JsonNode> bugsIn(JsonNode answer) {
        var bugs = answer.path("bugs");
        if (!bugs.isArray() || !bugs.valueStream().allMatch(BugJson::isWhole)) {
            throw BugzillaResponses.malformed();
        }
        return bugs.valueStream().toList();
    }

    /** Bugzilla numbers bugs with positive 32-bit integers, and some servers answer larger ones with a crash. */
    static boolean isPossibleId(String id) {
        return id.matches("[1-9]\\d{0,9}") && Long.parseLong(id) <= Integer.MAX_VALUE;
    }

    /** A site may cut the addresses that it shows to the public. In all else that {@link #read} takes, a bug looks alike to all. */
    static boolean showsAddresses(JsonNode answer) {
        return answer.path("bugs")
                .valueStream()
                .map(bug -> bug.path("qa_contact").asText(""))
                .allMatch(address -> address.isEmpty() || address.contains("@"));
    }

    private static boolean isWhole(JsonNode bug) {
        return bug.path("id").isIntegralNumber()
                && bug.path("status").isTextual()
                && (bug.path("is_open").isBoolean() || bug.path("is_open").isInt());
    }

    static Bug read(JsonNode bug) {

        var releases = texts(bug.path(releaseField(bug)));
        return new Bug(
                bug.path("id").asText(),
                bug.path("summary").asText(""),
                new BugState(bug.path("status").asText(), bug.path("resolution").asText("")),
                bug.path("is_open").asBoolean(),
                releases.equals(List.of(UNSET)) ? List.of() : releases,
                bug.path("severity").asText(""),
                Set.copyOf(texts(bug.path("groups"))),
                Stream.of(bug.at("/qa_contact_detail/email"), bug.path("qa_contact"))
                        .map(address -> address.asText(""))
                        .filter(address -> address.contains("@"))
                        .findFirst(),
                texts(bug.path("depends_on")),
                texts(bug.path("blocks")),
                hasExternalBugs(bug) ? externalLinks(bug) : texts(bug.path("see_also")),
                Bug.Extras.NONE);
    }

    static String releaseField(JsonNode bug) {
        return bug.has("target_release") ? "target_release" : "target_milestone";
    }

    /** Without Red Hat's extension, links are kept in {@code see_also}. */
    static boolean hasExternalBugs(JsonNode bug) {
        return bug.has("external_bugs");
    }

    /** One server has a list where the other has a single value. */
    static List<String> texts(JsonNode field) {
        return (field.isArray() ? field.valueStream() : Stream.of(field))
                .map(value -> value.isContainerNode() ? value.toString() : value.asText(""))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static List<String> externalLinks(JsonNode bug) {
        long id = bug.path("id").asLong();
        return bug.path("external_bugs")
                .valueStream()
                .filter(link -> link.path("bug_id").asLong(id) == id)
                .map(link -> link.at("/type/url").asText("")
                        + link.path("ext_bz_bug_id").asText(""))
                .toList();
    }
}
