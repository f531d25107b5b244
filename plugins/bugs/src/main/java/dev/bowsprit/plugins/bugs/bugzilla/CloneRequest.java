package dev.bowsprit.plugins.bugs.bugzilla;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a clone takes over from its original, in the form of Bugzilla's own clone button. */
final class CloneRequest {
    private static final Pattern HEADER =
            Pattern.compile("\\+\\+\\+ This bug was initially created as a clone of Bug #(\\d+) \\+\\+\\+");
    private static final int MAX_DESCRIPTION_BYTES = 65_535;
    private static final String ELLIPSIS = "...";

    /** Aliases are missing because no two bugs may share one. */
    private static final List<String> COPIED = List.of(
            "assigned_to",
            "cc",
            "component",
            "deadline",
            "is_cc_accessible",
            "is_creator_accessible",
            "keywords",
            "op_sys",
            "platform",
            "priority",
            "product",
            "qa_contact",
            "severity",
            "sub_components",
            "summary",
            "target_milestone",
            "type",
            "url",
            "version",
            "whiteboard");

    private static final List<String> CATCH_ALLS = List.of("unspecified", "general", "other", "unknown");

    private CloneRequest() {}

    /** The bug that a description says it was cloned from. */
    static Optional<String> originIn(String description) {
        var header = HEADER.matcher(description.stripLeading());
        return header.lookingAt() ? Optional.of(header.group(1)) : Optional.empty();
    }

    static ObjectNode of(JsonNode original, List<JsonNode> comments, String release) {
        var clone = BugzillaHttp.object();
        COPIED.stream()
                .filter(field -> hasValue(original.path(field)))
                .forEach(field -> clone.set(field, original.get(field)));
        // Without the field, Bugzilla would put the clone of a public bug into the product's default groups.
        BugJson.texts(original.path("groups")).forEach(clone.putArray("groups")::add);
        copyFlags(original, clone);
        clone.put("description", fitted(description(original, comments)));
        if (comments.stream().anyMatch(comment -> comment.path("is_private").asBoolean())) {
            clone.put("comment_is_private", true);
        }
        if (original.has("target_release")) {
            clone.putArray("target_release").add(release);
        } else {
            clone.put("target_milestone", release);
        }
        return clone;
    }

    /** Puts a paragraph right after the header, where cutting a long description spares it. */
    private static void addNote(ObjectNode clone, String note) {
        var description = clone.path("description").asText();
        clone.put(
                "description",
                fitted(HEADER.matcher(description).replaceFirst("$0\n\n" + Matcher.quoteReplacement(note))));
    }

    private static boolean hasValue(JsonNode field) {
        return !field.isEmpty() || !field.asText("").isEmpty();
    }

    /** An approval was granted for one release, and does not carry over to another. */
    private static void copyFlags(JsonNode original, ObjectNode clone) {
        for (var flag : original.path("flags")) {
            if (flag instanceof ObjectNode fields
                    && !flag.path("status").asText().equals("+")) {
                clone.withArrayProperty("flags").add(fields.deepCopy().retain("name", "status", "requestee"));
            }
        }
    }

    private static String description(JsonNode original, List<JsonNode> comments) {
        var text = new StringJoiner("\n\n");
        text.add("+++ This bug was initially created as a clone of Bug #" + original.path("id") + " +++");
        for (int i = 0; i < comments.size(); i++) {
            var comment = comments.get(i);
            if (i > 0) {
                text.add("--- Additional comment from %s on %s ---"
                        .formatted(
                                comment.path("creator").asText(),
                                comment.path("time").asText().replace("T", " ").replace("Z", " UTC")));
            }
            text.add(comment.path("text").asText(""));
        }
        return text.toString();
    }

    private static String fitted(String text) {
        var bytes = text.getBytes(UTF_8);
        if (bytes.length <= MAX_DESCRIPTION_BYTES) {
            return text;
        }
        int end = MAX_DESCRIPTION_BYTES - ELLIPSIS.length();
        while ((bytes[end] & 0xC0) == 0x80) {
            end--; // Back to the first byte of a character.
        }
        return new String(bytes, 0, end, UTF_8) + ELLIPSIS;
    }

    /** Gives a clone an active version and component if its original's are retired, and says so in its description. */
    static void replaceRetiredValues(ObjectNode clone, BugzillaHttp http) {
        var product = http.getIfOffered(
                        ReadRequest.product(clone.path("product").asText())
                                .including(List.of("versions", "components"))
                                .excluding(List.of("components.flag_types")))
                .at("/products/0");
        var release = clone.path(BugJson.releaseField(clone));
        replace(clone, "version", product.path("versions"), BugJson.texts(release));
        if (replace(clone, "component", product.path("components"), List.of())) {
            clone.remove("sub_components");
        }
    }

    private static boolean replace(ObjectNode clone, String field, JsonNode choices, List<String> releases) {
        var active = choices.valueStream()
                .filter(choice -> choice.path("is_active").asBoolean())
                .map(choice -> choice.path("name").asText())
                .toList();
        var values = BugJson.texts(clone.path(field));
        if (active.isEmpty() || active.containsAll(values)) {
            return false;
        }
        var kept = new ArrayList<>(values);
        kept.retainAll(active);
        if (kept.isEmpty()) {
            kept.add(preferred(active, releases).orElse(active.get(active.size() - 1)));
        }
        if (clone.path(field).isArray()) {
            kept.forEach(clone.putArray(field)::add);
        } else {
            clone.put(field, kept.get(0));
        }
        addNote(clone, "The original's " + field + ", " + String.join(", ", values) + ", is no longer active.");
        return true;
    }

    /** The version that the release belongs to, as 4.5.z does to 4.5, or else a value that says nothing. */
    private static Optional<String> preferred(List<String> active, List<String> releases) {
        return Stream.concat(
                        active.stream()
                                .filter(value ->
                                        releases.stream().anyMatch(release -> (release + ".").startsWith(value + "."))),
                        active.stream().filter(value -> CATCH_ALLS.stream().anyMatch(value::equalsIgnoreCase)))
                .findFirst();
    }
}
