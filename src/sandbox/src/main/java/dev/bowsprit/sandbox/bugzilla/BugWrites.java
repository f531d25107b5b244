package dev.bowsprit.sandbox.bugzilla;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla.Flavor;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Creates and changes bugs. */
record BugWrites(Flavor flavor, Site site, VisibleBugs caller) {
    private static final int MAX_COMMENT_BYTES = 65_535;
    private static final List<String> REQUIRED = List.of("product", "component", "summary", "version");
    private static final Set<String> NOT_FIELDS =
            Set.of("api_key", "Bugzilla_api_key", "description", "comment_is_private");

    JsonNode create(JsonNode body) {
        if (!REQUIRED.stream().allMatch(body::has)) {
            throw new ErrorAnswer(400, 50, "A new bug needs " + REQUIRED + ".");
        }
        if (body.has("alias")) {
            throw new ErrorAnswer(400, 103, "The alias is taken.");
        }
        var description = body.path("description").asText();
        if (description.getBytes(UTF_8).length > MAX_COMMENT_BYTES) {
            throw new ErrorAnswer(400, 114, "The description is too long.");
        }
        new WriteValidation(site).ofNewBug(body);
        var bug = caller.bugs()
                .file(
                        body.path("summary").asText(),
                        description,
                        body.path("comment_is_private").asBoolean());
        bug.set("groups", site.defaultGroups).set("cc", site.defaultCc);
        if (!site.defaultQaContact.isEmpty()) {
            bug.set("qa_contact", site.defaultQaContact);
        }
        return apply(bug, body);
    }

    JsonNode update(FiledBug bug, JsonNode body) {
        new WriteValidation(site).ofChange(body);
        return apply(bug, body);
    }

    private JsonNode apply(FiledBug bug, JsonNode body) {
        if (flavor == Flavor.STOCK && body.has("target_release")) {
            throw new ErrorAnswer(400, 53, "There is no field target_release.");
        }
        body.properties().stream()
                .filter(field -> !NOT_FIELDS.contains(field.getKey()))
                .forEach(field -> site.timeIn(field.getKey(), field.getValue().asText())
                        .ifPresentOrElse(
                                time -> bug.set(field.getKey(), time),
                                () -> change(bug, field.getKey(), field.getValue())));
        return JsonNodeFactory.instance.objectNode().put("id", bug.id());
    }

    private void change(FiledBug bug, String field, JsonNode value) {
        switch (field) {
            case "comment" ->
                bug.comment(
                        value.path("body").asText(), value.path("is_private").asBoolean());
            case "see_also" -> edit(bug.links, value, JsonNode::asText);
            case "cc", "flags" -> {
                var items = new LinkedHashSet<>(bug.get(field).valueStream().toList());
                edit(items, value, item -> item);
                bug.set(field, items);
            }
            case "depends_on" -> edit(bug.dependencies, value, id -> caller.get(id.asText()));
            case "blocks" -> value.forEach(id -> caller.get(id.asText()).dependingOn(bug));
            case "target_milestone" -> bug.set(flavor == Flavor.STOCK ? "target_release" : field, value);
            default ->
                bug.set(field, value.isArray() && BugAnswers.LISTED_AT_RED_HAT.contains(field) ? value.path(0) : value);
        }
    }

    /** A new bug comes with a list; an update says what to add and remove. */
    private static <T> void edit(Set<T> items, JsonNode change, Function<JsonNode, T> item) {
        (change.isArray() ? change : change.path("add")).forEach(added -> items.add(item.apply(added)));
        change.path("remove").forEach(removed -> items.remove(item.apply(removed)));
    }
}
