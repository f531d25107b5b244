package dev.bowsprit.plugins.bugs.bugzilla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bowsprit.api.Finding;
import dev.bowsprit.api.Finding.Severity;
import dev.bowsprit.plugins.bugs.tracker.Bug;
import dev.bowsprit.plugins.bugs.tracker.BugState;
import dev.bowsprit.plugins.bugs.tracker.Tracker;
import dev.bowsprit.sandbox.bugzilla.Call;
import dev.bowsprit.sandbox.bugzilla.FiledBug;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla.Flavor;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BugzillaClientTest {
    private static final String LINK = "https://github.com/acme/widgets/pull/7";
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2020-06-16T20:01:02Z"), ZoneOffset.UTC);

    private final Map<String, String> flags = new HashMap<>();
    private SandboxBugzilla bugzilla;
    private FiledBug filed;

    @AfterEach
    void stop() {
        bugzilla.close();
    }

    @ParameterizedTest
    @EnumSource
    void bothDialectsMoveLinkAndClone(Flavor flavor) {
        var client = connect(flavor);
        var bug = client.read("41").orElseThrow();
        assertThat(bug.release()).contains("4.6");

        client.move(bug, new BugState("CLOSED", "ERRATA"), Optional.empty());
        client.link(bug, LINK, "Fix");
        client.link(bug, LINK, "Fix");
        assertThat(client.read("41").orElseThrow())
                .extracting(Bug::state, Bug::isOpen, Bug::links)
                .containsExactly(new BugState("CLOSED", "ERRATA"), false, List.of(LINK));

        client.unlink(bug, LINK);
        client.unlink(bug, LINK);
        assertThat(filed.links()).isEmpty();

        var clone = client.read(client.cloneOf(bug, new Tracker.NewClone("4.5", "41", List.of(), List.of())))
                .orElseThrow();
        assertThat(clone)
                .extracting(Bug::releases, Bug::dependsOn, Bug::state)
                .containsExactly(List.of("4.5"), List.of("41"), BugState.of("NEW"));
        assertThat(client.originOf(clone)).contains("41");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            RED_HAT, bearer,             false
            RED_HAT, x-bugzilla-api-key, false
            RED_HAT, '',                 false
            STOCK,   '',                 false
            STOCK,   query,              true
            """)
    void theKeyIsInUrlsOnlyIfTheOperatorAsks(Flavor flavor, String method, boolean isInUrls) {
        flags.put(BugzillaServer.AUTH_METHOD, method);
        var client = connect(flavor);
        filed.inGroups("security");
        bugzilla.file("Open to all");

        var bug = client.read("41").orElseThrow();
        client.move(bug, BugState.of("POST"), Optional.empty());
        var clone = client.cloneOf(bug, new Tracker.NewClone("4.5", "41", List.of(), List.of()));

        assertThat(filed.status()).isEqualTo("POST");
        assertThat(client.readAll(List.of("41", "42", clone))).containsOnlyKeys("41", "42", clone);
        assertThat(bugzilla.calls())
                .extracting(call -> call.query().containsValue(bugzilla.apiKey()))
                .containsOnly(isInUrls);
    }

    @Test
    void stockBugzillaIsAskedAsTheAccountForWhatItKeepsFromThePublic() {
        var client = connect(Flavor.STOCK);
        filed.set("qa_contact", "qa@example.test");
        client.read("41");
        client.readAll(List.of("41"));
        assertThat(bugzilla.calls()).extracting(Call::line).containsExactly("GET /rest/bug/41", "GET /rest/bug");

        bugzilla.site().cutAddresses();
        var bug = client.read("41").orElseThrow();
        assertThat(bug.qaContact()).contains("qa@example.test");
        assertThat(client.readAll(List.of("41"))).containsValue(bug);

        bugzilla.site().requireLogin();
        assertThat(client.read("41")).contains(bug);
        assertThat(bugzilla.calls())
                .filteredOn(call -> call.line().equals("GET /rest/user"))
                .hasSize(1);
        assertThat(bugzilla.writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"GET /rest/user, status 403", "POST /jsonrpc.cgi, status 403 at `/jsonrpc.cgi`"})
    void aPrivateBugIsNotCalledMissingWhileAProxyBarsTheWayToIt(String barred, String complaint) {
        var client = connect(Flavor.STOCK);
        filed.inGroups("security");
        bugzilla.answers(call -> call.line().equals(barred), 403, "<html>Forbidden</html>");

        assertThatThrownBy(() -> client.read("41"))
                .isInstanceOf(Tracker.Unavailable.class)
                .hasMessageEndingWith(complaint);

        bugzilla.recovers();
        assertThat(client.read("41")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(ints = {51, 32_614})
    void aServerThatCannotShowUserOneIsNotTakenForStockBugzilla(int code) {
        var client = connect(Flavor.RED_HAT);
        bugzilla.answers(
                call -> call.line().equals("GET /rest/user"), 404, "{\"error\": true, \"code\": " + code + "}");

        assertThat(client.originOf(client.read("41").orElseThrow())).isEmpty();
        assertThat(bugzilla.calls()).extracting(Call::line).endsWith("GET /rest/user", "GET /rest/bug/41/comment");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bearer", "x-bugzilla-api-key"})
    void aKeyThatIsIgnoredIsBlamedAndAPrivateBugIsNotCalledMissing(String method) {
        flags.put(BugzillaServer.AUTH_METHOD, method);
        var client = connect(Flavor.STOCK);
        var bug = client.read("41").orElseThrow();
        filed.inGroups("security");

        assertThatThrownBy(() -> client.read("41")).hasMessageContaining(BugzillaServer.AUTH_METHOD);
        assertThatThrownBy(() -> client.readAll(List.of("41"))).hasMessageContaining(BugzillaServer.AUTH_METHOD);
        assertThatThrownBy(() -> client.move(bug, BugState.of("POST"), Optional.empty()))
                .hasMessageContaining(BugzillaServer.AUTH_METHOD);
    }

    @Test
    void aHiddenBugIsMissingOnceTheKeyIsKnownToWork() {
        flags.put(BugzillaServer.AUTH_METHOD, "bearer");
        var client = connect(Flavor.RED_HAT);
        filed.hide();

        assertThat(client.read("41")).isEmpty();
        assertThat(client.read("41")).isEmpty();
        assertThat(bugzilla.calls())
                .filteredOn(call -> call.line().equals("GET /rest/user"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            STOCK,   '',     OK,    accepted
            STOCK,   bearer, ERROR, error 505
            RED_HAT, bearer, OK,    accepted
            RED_HAT, '',     ERROR, --bugzilla-auth-method
            """)
    void doctorTellsWhetherTheServerTakesTheKeyInThisForm(
            Flavor flavor, String method, Severity severity, String fact) {
        flags.put(BugzillaServer.AUTH_METHOD, method);
        connect(flavor);
        if (flavor == Flavor.RED_HAT) {
            bugzilla.site().takeBearerOnly();
        }

        assertThat(findings())
                .last()
                .matches(key -> key.severity() == severity && key.fact().contains(fact));
        assertThat(bugzilla.writes()).isEmpty();
    }

    @Test
    void doctorNamesTheVersionAMissingKeyAndAnOutage() {
        connect(Flavor.STOCK);
        flags.remove(BugzillaServer.KEY_PATH);
        assertThat(findings()).extracting(Finding::severity).containsExactly(Severity.OK, Severity.WARNING);
        assertThat(findings().get(0).fact()).startsWith("version 5.0.6 at http://127.0.0.1:");

        bugzilla.goesDown();
        assertThat(findings())
                .singleElement()
                .matches(it -> it.severity() == Severity.ERROR && it.fact().endsWith("502"));
    }

    @Test
    void aWrongKeyIsAnOutageThatANewFileEnds() throws IOException {
        var client = connect(Flavor.STOCK);

        filed.inGroups("security");
        Files.writeString(bugzilla.apiKeyFile(), "revoked");
        assertThatThrownBy(() -> client.read("41"))
                .isInstanceOf(Tracker.Unavailable.class)
                .hasMessage("it does not accept the bot's credentials, error 306");

        Files.writeString(bugzilla.apiKeyFile(), "\uFEFF" + bugzilla.apiKey() + "\r\n");
        assertThat(client.read("41")).isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <html>Maintenance</html>
            404 | <html>No such page</html>
            302 | Moved
            200 | '{"bugs": [{"id": 41, "sta'
            200 | '{"bugs": []}'
            200 | '{"bugs": [{"id": 41}]}'
            200 | '{"bugs": [{"id": 42, "status": "NEW", "is_open": true}]}'
            200 | '{"error": true, "code": 100500, "message": "The database is down"}'
            503 | '{"error": true, "code": 101}'
            """)
    void nonsenseIsAnOutageAndNeverAMissingBug(int status, String body) {
        var client = connect(Flavor.RED_HAT);
        bugzilla.answers(call -> true, status, body);

        assertThatThrownBy(() -> client.read("41"))
                .isInstanceOf(Tracker.Unavailable.class)
                .hasNoCause();
    }

    @Test
    void anEndlessAnswerIsCutOff() {
        var client = connect(Flavor.RED_HAT);
        bugzilla.answers(call -> true, 200, " ".repeat(17 << 20));

        assertThatThrownBy(() -> client.read("41")).hasMessage("its answer was over 16 MiB");
    }

    @Test
    void aSilentServerIsGivenUpOn() {
        connect(Flavor.RED_HAT);
        var gate = new Semaphore(0);
        bugzilla.beforeNextAnswer(gate::acquireUninterruptibly);
        var impatient = new BugzillaClient(server(), Duration.ofMillis(50));

        try {
            assertThatThrownBy(() -> impatient.read("41")).isInstanceOf(Tracker.Unavailable.class);
        } finally {
            gate.release();
        }
    }

    @Test
    void manyBugsAreReadInBatchesAndImpossibleOnesNotAtAll() {
        var client = connect(Flavor.RED_HAT);
        var ids = IntStream.rangeClosed(0, 200).mapToObj(String::valueOf).toList();

        assertThat(client.readAll(ids)).containsOnlyKeys("41");
        assertThat(client.read("2147483648")).isEmpty();
        assertThat(bugzilla.calls())
                .filteredOn(call -> call.line().startsWith("GET /rest/bug"))
                .hasSize(2);
    }

    @Test
    void aLinkCanNameItsTrackerById() {
        flags.put(BugzillaServer.TRACKER_ID, "131");
        var client = connect(Flavor.RED_HAT);

        client.link(client.read("41").orElseThrow(), LINK, "Fix");

        assertThat(bugzilla.calls().get(1).body())
                .contains("\"ext_type_id\":131")
                .doesNotContain("ext_type_url");
    }

    @Test
    void aResetGoesAheadWithoutItsCommentIfThatMayNotBePrivate() {
        var client = connect(Flavor.STOCK);
        bugzilla.site().forbidPrivateComments();

        client.move(client.read("41").orElseThrow(), BugState.of("ASSIGNED"), Optional.of("The fix was dropped."));

        assertThat(filed.status()).isEqualTo("ASSIGNED");
        assertThat(filed.remarks()).hasSize(1);
    }

    @Test
    void aCloneKeepsSecretsButNotAliasesOrApprovals() {
        var client = connect(Flavor.RED_HAT);
        filed.inGroups("security").set("alias", List.of("leak")).comment("😀".repeat(20_000), true);
        filed.set(
                "flags",
                List.of(Map.of("id", 1, "name", "ack", "status", "+"), Map.of("id", 2, "name", "doc", "status", "?")));

        client.cloneOf(client.read("41").orElseThrow(), new Tracker.NewClone("4.5", "41", List.of(), List.of()));

        var clone = bugzilla.bugs().get(1);
        assertThat(clone.get("groups")).isEqualTo(filed.get("groups"));
        assertThat(clone.get("flags"))
                .isEqualTo(new ObjectMapper().valueToTree(List.of(Map.of("name", "doc", "status", "?"))));
        assertThat(clone.remarks().get(0).isPrivate()).isTrue();
        assertThat(clone.remarks().get(0).text()).endsWith("😀...").startsWith("""
                +++ This bug was initially created as a clone of Bug #41 +++

                Steps to reproduce follow.

                --- Additional comment from reporter@example.test on 2020-06-16 20:01:02 UTC ---
                """);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            --bugzilla-endpoint,                   ''
            --bugzilla-endpoint,                   bugs.example.test
            --bugzilla-endpoint,                   https://bot:hunter2@bugs.example.test
            --bugzilla-api-key-path,               /no/such/file
            --bugzilla-auth-method,                hunter2
            --bugzilla-github-external-tracker-id, -1
            """)
    void aWrongFlagIsNamed(String flag, String value) {
        connect(Flavor.RED_HAT);
        flags.put(flag, value);

        assertThatIllegalArgumentException()
                .isThrownBy(this::server)
                .withMessageContaining(flag)
                .withMessageNotContaining("hunter2");
    }

    private BugzillaClient connect(Flavor flavor) {
        bugzilla = SandboxBugzilla.start(flavor, CLOCK);
        filed = bugzilla.file("Sockets leak").targeting("4.6");
        flags.put(BugzillaServer.ENDPOINT, bugzilla.endpoint() + "/");
        flags.put(BugzillaServer.KEY_PATH, bugzilla.apiKeyFile().toString());
        return new BugzillaClient(server(), Duration.ofMinutes(1));
    }

    private List<Finding> findings() {
        return new ServerCheck(server(), new BugzillaHttp(server(), Duration.ofMinutes(1))).findings();
    }

    private BugzillaServer server() {
        return BugzillaServer.from(flag -> Optional.ofNullable(flags.get(flag)));
    }
}
