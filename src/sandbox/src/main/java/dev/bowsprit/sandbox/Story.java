package dev.bowsprit.sandbox;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import io.micrometer.core.instrument.MeterRegistry;
import dev.bowsprit.api.Plugin;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A JUnit extension that runs the real engine, GitHub client and web server against a {@link SandboxGitHub}.
 *
 * <pre>{@code
 * @RegisterExtension
 * final Story story = Story.withPlugins("hold");
 * final Person alice = story.member("alice");
 *
 * @Test
 * void anyoneCanHold() {
 *     var pr = alice.opensPullRequest("Retry uploads");
 *     alice.comments(pr, "/hold");
 *     assertThat(pr.labels()).containsExactly("do-not-merge/hold");
 * }
 * }</pre>
 *
 * <p>There is one repository to begin with, {@code acme/widgets}, with a README on {@code main}. Bowsprit starts at
 * the first action of a {@link Person}, with the plugins on the class path, so a test may still set it up. Each action
 * takes two seconds on a manual clock and returns once Bowsprit is idle.
 *
 * <p>A test fails if work was parked, or if Bowsprit asked for something that the sandbox does not model.
 */
public final class Story implements AfterEachCallback, AutoCloseable {
    Story() {}

    /** Turns these plugins on for the organization {@code acme}. */
    public static Story withPlugins(String... names) {
        throw new UnsupportedOperationException();
    }

    /** Takes the whole text of {@code plugins.yaml}. */
    public static Story configuredBy(String pluginsYaml) {
        throw new UnsupportedOperationException();
    }

    /** Turns on these plugins, which need not be registered with the service loader, for {@code acme}. */
    public static Story of(Plugin... plugins) {
        throw new UnsupportedOperationException();
    }

    /** Replaces {@code plugins.yaml}, also while Bowsprit runs. An invalid file throws when it is loaded. */
    public Story configure(String pluginsYaml) {
        throw new UnsupportedOperationException();
    }

    /** Appends top-level sections to {@code plugins.yaml}, also while Bowsprit runs. */
    public Story alsoConfigure(String moreYaml) {
        throw new UnsupportedOperationException();
    }

    /** Replaces Prow's {@code config.yaml}, also while Bowsprit runs. */
    public Story prowConfig(String configYaml) {
        throw new UnsupportedOperationException();
    }

    /** Makes plugins known at the next start, in place of any of the same name. It does not turn them on. */
    public Story install(Plugin... plugins) {
        throw new UnsupportedOperationException();
    }

    /** Gives a plugin's {@code serve} flag, such as {@code --bugzilla-endpoint}, at the next start. */
    public Story flag(String flag, String value) {
        throw new UnsupportedOperationException();
    }

    /** From the next start, writes are recorded and not sent. */
    public Story dryRun() {
        throw new UnsupportedOperationException();
    }

    /** From the next start, Bowsprit is the App {@code bowsprit[bot]} rather than the user {@code bowsprit}. */
    public Story asApp() {
        throw new UnsupportedOperationException();
    }

    /** From the next start, writes are paced. Otherwise they are not. */
    public Story writesPerMinute(int writes) {
        throw new UnsupportedOperationException();
    }

    public SandboxGitHub github() {
        throw new UnsupportedOperationException();
    }

    /** {@code acme/widgets}. */
    public Repo repo() {
        throw new UnsupportedOperationException();
    }

    /** A member of {@code acme}. As on GitHub, that makes them a collaborator who may read. */
    public Person member(String login) {
        throw new UnsupportedOperationException();
    }

    /** Someone outside {@code acme} who may write to {@link #repo}. */
    public Person collaborator(String login) {
        throw new UnsupportedOperationException();
    }

    /** Someone with no rights. A login that ends in {@code [bot]} is an App's. */
    public Person outsider(String login) {
        throw new UnsupportedOperationException();
    }

    /** The account that Bowsprit acts as, for planting what it might have written. */
    public Person bot() {
        throw new UnsupportedOperationException();
    }

    /** The clock of both GitHub and Bowsprit. To move it, use {@link #timePasses}. */
    public Clock clock() {
        throw new UnsupportedOperationException();
    }

    public MeterRegistry metrics() {
        throw new UnsupportedOperationException();
    }

    /** Moves the clock in growing steps, running the retries, delayed tasks and sweeps that fall due after each. */
    public void timePasses(Duration time) {
        throw new UnsupportedOperationException();
    }

    /** Runs actions without moving the clock, so that GitHub's times cannot tell their order. */
    public void withinOneSecond(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Runs actions without waiting for Bowsprit, as is needed while one of its requests is paused. */
    public void withoutWaiting(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Returns once every webhook is delivered and Bowsprit is idle. */
    public void settles() {
        throw new UnsupportedOperationException();
    }

    /** Starts Bowsprit now, or again after {@link #botStops}, and waits until it is idle. */
    public void botStarts() {
        throw new UnsupportedOperationException();
    }

    /** Stops Bowsprit without waiting for work under way. Webhooks are lost until it starts again. */
    public void botStops() {
        throw new UnsupportedOperationException();
    }

    /** A new engine and client, with empty caches, on the same database. */
    public void botRestarts() {
        throw new UnsupportedOperationException();
    }

    /** Restarts Bowsprit with an empty data directory. */
    public void botLosesItsData() {
        throw new UnsupportedOperationException();
    }

    /** Describes the work that Bowsprit has given up on. Asking says that the test expects some. */
    public List<String> parkedWork() {
        throw new UnsupportedOperationException();
    }

    /** How many turns and tasks have failed and will be tried again as time passes. */
    public int retriesWaiting() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        throw new UnsupportedOperationException();
    }

    /** Ends a story that is not registered as an extension, with the same checks. */
    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}
