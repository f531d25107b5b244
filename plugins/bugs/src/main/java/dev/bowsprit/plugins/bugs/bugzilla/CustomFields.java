package dev.bowsprit.plugins.bugs.bugzilla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The custom fields that a clone takes over: like Bugzilla's clone button, those that are filled in when a bug is filed.
 * The others, such as the version that has the fix, tell of the original's own progress.
 */
final class CustomFields {
    private static final int DATE_AND_TIME = 5;
    private static final int DATE = 9;

    /** A field that holds a time, or a day, which Bugzilla gives as its own midnight. */
    private record Time(String name, boolean isDay, Instant value) {
        /** Bugzilla refuses a time in the form in which it gives it. */
        String asInput(Duration shift) {
            var time = value.plus(shift).plus(Duration.ofHours(isDay ? 12 : 0)).toString();
            return isDay ? time.substring(0, 10) : time.substring(0, 19).replace('T', ' ');
        }
    }

    private final BugzillaHttp http;
    private final ObjectNode values = BugzillaHttp.object();
    private final List<Time> times = new ArrayList<>();

    /** If the server does not describe its fields, all are copied, since any of them may be mandatory. */
    CustomFields(JsonNode original, BugzillaHttp http) {
        this.http = http;
        var names = new ArrayList<String>();
        original.forEachEntry((name, value) -> {
            if (name.matches("cf_\\w+") && !BugJson.texts(value).stream().allMatch(BugJson.UNSET::equals)) {
                values.set(name, value);
                names.add(name);
            }
        });
        if (!values.isEmpty()) {
            http.getIfOffered(ReadRequest.fields(names).including(List.of("name", "type", "is_on_bug_entry")))
                    .path("fields")
                    .forEach(this::apply);
        }
    }

    ObjectNode values() {
        return values;
    }

    /**
     * Bugzilla gives times in UTC but takes them in its own zone, which it does not tell. So they are read back from the
     * clone. Returns the change that makes up for the difference.
     */
    ObjectNode correctionFor(String clone) {
        var change = BugzillaHttp.object();
        if (!times.isEmpty()) {
            var filed = http.getIfOffered(ReadRequest.bug(clone)).at("/bugs/0");
            times.forEach(time -> timeIn(filed.path(time.name()))
                    .filter(stored -> !stored.equals(time.value()))
                    .ifPresent(
                            stored -> change.put(time.name(), time.asInput(Duration.between(stored, time.value())))));
        }
        return change;
    }

    private void apply(JsonNode definition) {
        var name = definition.path("name").asText();
        int type = definition.path("type").asInt();
        if (!definition.path("is_on_bug_entry").asBoolean()) {
            values.remove(name);
        } else if (type == DATE || type == DATE_AND_TIME) {
            timeIn(values.path(name))
                    .map(value -> new Time(name, type == DATE, value))
                    .ifPresent(time -> {
                        times.add(time);
                        values.put(name, time.asInput(Duration.ZERO));
                    });
        }
    }

    private static Optional<Instant> timeIn(JsonNode field) {
        return Optional.of(field.asText())
                .filter(text -> text.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z"))
                .map(Instant::parse);
    }
}
