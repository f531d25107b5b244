package dev.bowsprit.sandbox.bugzilla;

import dev.bowsprit.sandbox.tracker.TrackerServer;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A Bugzilla on loopback, with one account besides the public. It keeps bugs, their comments, links and dependencies,
 * and enforces groups and what its {@link Site} demands.
 */
public final class SandboxBugzilla implements AutoCloseable {
    /** The two kinds of server differ in their fields, and in how they take the key. */
    public enum Flavor {
        /** Target releases and ExternalBugs. The key comes as a bearer token or in its own header. */
        RED_HAT,
        /** Milestones and see-also links. The key comes as a parameter, and headers are ignored. */
        STOCK
    }

    private final TrackerServer server = new TrackerServer();
    private final Site site = new Site();
    private final BugStore bugs;

    private SandboxBugzilla(Clock clock) {
        this.bugs = new BugStore(clock);
    }

    /** Listens on a free port of the loopback interface. */
    public static SandboxBugzilla start(Flavor flavor, Clock clock) {
        var bugzilla = new SandboxBugzilla(clock);
        var api = new BugzillaApi(flavor, bugzilla.site, bugzilla.bugs, bugzilla.apiKey());
        bugzilla.server.start(request -> api.answer(Call.of(request)));
        return bugzilla;
    }

    public URI endpoint() {
        return server.address();
    }

    /** What it has in common with the sandbox's Jira. */
    public TrackerServer server() {
        return server;
    }

    public Site site() {
        return site;
    }

    public String apiKey() {
        return server.secret();
    }

    /** A file that holds the key, until {@link #close}. */
    public Path apiKeyFile() {
        return server.secretFile();
    }

    /** A public bug in {@code NEW}, of medium severity, with no target release. */
    public FiledBug file(String summary) {
        return bugs.file(summary, "Steps to reproduce follow.", false);
    }

    /** Oldest first. */
    public List<FiledBug> bugs() {
        return bugs.all();
    }

    /** Every request since the start or {@link #forgetCalls}, oldest first. */
    public List<Call> calls() {
        return server.requests().stream().map(Call::of).toList();
    }

    /** The {@linkplain Call#line lines} of those {@link #calls} that tried to change something. */
    public List<String> writes() {
        return calls().stream().filter(Call::isWrite).map(Call::line).toList();
    }

    public void forgetCalls() {
        server.forgetRequests();
    }

    /** Until it {@link #recovers}, a proxy's error page answers everything. */
    public void goesDown() {
        server.goesDown();
    }

    /** Until it {@link #recovers}, these calls get this answer and change nothing. */
    public void answers(Predicate<Call> chosen, int status, String body) {
        server.answers(request -> chosen.test(Call.of(request)), new TrackerServer.Answer(status, Map.of(), body));
    }

    /** Until it {@link #recovers}, these calls take effect, and a proxy's error page comes back all the same. */
    public void losesAnswersTo(Predicate<Call> chosen) {
        server.losesAnswersTo(request -> chosen.test(Call.of(request)));
    }

    public void recovers() {
        server.recovers();
    }

    /** Stages a race: these actions happen once the next answer is made, and before it is sent. */
    public void beforeNextAnswer(Runnable actions) {
        server.beforeNextAnswer(actions);
    }

    @Override
    public void close() {
        server.close();
    }
}
