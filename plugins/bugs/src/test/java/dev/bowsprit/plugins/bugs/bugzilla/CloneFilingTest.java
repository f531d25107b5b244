package dev.bowsprit.plugins.bugs.bugzilla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bowsprit.plugins.bugs.tracker.Tracker;
import dev.bowsprit.sandbox.bugzilla.FiledBug;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla.Flavor;
import dev.bowsprit.sandbox.bugzilla.Site.Field;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloneFilingTest {
    private static final String PARTNER = "partner@example.test";
    private static final String WATCHER = "watcher@example.test";
    private static final String TESTER = "tester@example.test";

    private final SandboxBugzilla bugzilla = SandboxBugzilla.start(Flavor.STOCK, Clock.systemUTC());
    private final FiledBug original = bugzilla.file("Sockets leak").targeting("4.6");

    @AfterEach
    void stop() {
        bugzilla.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPrivateBugsCloneHasTheSameReaders(boolean open) {
        bugzilla.site().defaultPeople(WATCHER, TESTER);
        original.inGroups("security")
                .set("cc", List.of(PARTNER))
                .set("is_cc_accessible", open)
                .set("is_creator_accessible", open);

        var clone = cloned();
        assertThat(clone.isReadableBy(PARTNER)).isEqualTo(open);
        assertThat(List.of(WATCHER, TESTER)).noneMatch(clone::isReadableBy);
        assertThat(clone.get("is_creator_accessible").asBoolean()).isEqualTo(open);
        assertThat(clone.get("qa_contact").asText()).isEmpty();
    }

    @Test
    void aCloneThatIsCutShortStaysClosed() {
        bugzilla.site().defaultPeople(WATCHER, TESTER);
        original.inGroups("security");
        bugzilla.losesAnswersTo(call -> call.line().equals("POST /rest/bug"));

        assertThatThrownBy(this::cloned).isInstanceOf(Tracker.Unavailable.class);
        assertThat(List.of(WATCHER, TESTER)).noneMatch(bugzilla.bugs().get(1)::isReadableBy);
    }

    @Test
    void aPublicBugsCloneIsPublicAndTakesOneWrite() {
        bugzilla.site().addDefaultGroup("triage");

        assertThat(cloned().get("groups")).isEmpty();
        assertThat(bugzilla.writes()).containsExactly("POST /rest/bug");
    }

    @Test
    void theFieldsOfANewBugAreCopied() {
        bugzilla.site().addField("cf_found_in", Field.MANDATORY).addField("cf_fixed_in", Field.FILLED_IN_LATER);

        original.set("cf_found_in", "nightly").set("cf_fixed_in", "4.6.1");

        original.set("url", "https://example.test/report").set("type", "defect");

        var clone = cloned();
        assertThat(List.of("cf_found_in", "cf_fixed_in", "url", "type"))
                .map(field -> clone.get(field).asText())
                .containsExactly("nightly", "", "https://example.test/report", "defect");
    }

    @ParameterizedTest
    @CsvSource({
        "UTC, 2020-06-16T00:00:00Z",
        "Europe/Prague, 2020-06-15T22:00:00Z",
        "America/Los_Angeles, 2020-06-16T07:00:00Z",
        "Pacific/Auckland, 2020-01-15T11:00:00Z"
    })
    void daysAndTimesAreTheSameInEveryZone(ZoneId zone, String midnight) {
        bugzilla.site().inZone(zone).addField("cf_due", Field.DATE).addField("cf_seen", Field.DATE_AND_TIME);
        original.set("cf_due", midnight).set("cf_seen", "2020-06-01T09:30:00Z");

        var clone = cloned();
        assertThat(clone.get("cf_due").asText()).isEqualTo(midnight);
        assertThat(clone.get("cf_seen").asText()).isEqualTo("2020-06-01T09:30:00Z");
    }

    @Test
    void aMandatoryFieldThatTheOriginalLacksIsNamedAsTheCause() {
        bugzilla.site().addField("cf_found_in", Field.MANDATORY);

        assertThatThrownBy(this::cloned).hasMessage("a mandatory field has no value, error 32000");
        assertThat(bugzilla.writes()).hasSize(1);
    }

    @Test
    void retiredValuesGiveWayToActiveOnes() {
        bugzilla.site()
                .addVersion("4.1")
                .addVersion("4.5")
                .addVersion("4.6")
                .retire("4.1")
                .retire("Old");
        original.set("version", "4.1").set("component", "Old");

        var clone = cloned();
        assertThat(clone.get("version").asText()).isEqualTo("4.5");
        assertThat(clone.get("component").asText()).isEqualTo("Core");
        assertThat(clone.remarks().get(0).text())
                .startsWith("+++ This bug was initially created as a clone of Bug #41 +++")
                .contains("The original's version, 4.1, is no longer active.", "component, Old,");
    }

    @Test
    void onlyTheFlagsThatAreRefusedAreLeftOut() {
        bugzilla.site().restrictFlag("blocker").disable(PARTNER);
        original.set(
                "flags",
                List.of(
                        Map.of("name", "blocker", "status", "-"),
                        Map.of("name", "needinfo", "status", "?", "requestee", PARTNER),
                        Map.of("name", "doc", "status", "?")));

        assertThat(cloned().get("flags").findValuesAsText("name")).containsExactly("doc");
    }

    private FiledBug cloned() {
        var server = new BugzillaServer(
                bugzilla.endpoint().toString(),
                Optional.of(bugzilla.apiKeyFile()),
                BugzillaServer.Authentication.HEADER_AND_BODY,
                0);
        var client = new BugzillaClient(server, Duration.ofMinutes(1));
        client.cloneOf(client.read("41").orElseThrow(), new Tracker.NewClone("4.5.z", "41", List.of(), List.of()));
        assertThat(bugzilla.bugs()).hasSize(2);
        return bugzilla.bugs().get(1);
    }
}
