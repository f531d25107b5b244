package dev.bowsprit.sandbox;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.net.URI;

/**
 * A GitHub on loopback, with REST, GraphQL, git and signed webhooks. It needs no engine: any client can be pointed at
 * it. The user {@code bowsprit} may write to each repository that is created, and the App is installed on its owner.
 */
public final class SandboxGitHub implements AutoCloseable {
    SandboxGitHub() {}

    /** Listens on a free port of the loopback interface. */
    public static SandboxGitHub start(Clock clock) {
        throw new UnsupportedOperationException();
    }

    /** The REST endpoint, which is also the host of pages and clone addresses. */
    public URI endpoint() {
        throw new UnsupportedOperationException();
    }

    public URI graphqlEndpoint() {
        throw new UnsupportedOperationException();
    }

    /** The personal access token of {@link #botUser}. */
    public String token() {
        throw new UnsupportedOperationException();
    }

    public long appId() {
        throw new UnsupportedOperationException();
    }

    /** The App's key, in the PKCS#1 PEM form in which GitHub hands it out. */
    public String appPrivateKey() {
        throw new UnsupportedOperationException();
    }

    public String webhookSecret() {
        throw new UnsupportedOperationException();
    }

    /** {@code bowsprit}. */
    public Person botUser() {
        throw new UnsupportedOperationException();
    }

    /** {@code bowsprit[bot]}. */
    public Person botApp() {
        throw new UnsupportedOperationException();
    }

    /** The account of this name, made if need be. A login that ends in {@code [bot]} is an App's. */
    public Person person(String login) {
        throw new UnsupportedOperationException();
    }

    /** The organization of this name, made if need be. */
    public Organization organization(String login) {
        throw new UnsupportedOperationException();
    }

    /** A public repository with a README on {@code main}. Its owner is an organization unless such a person exists. */
    public Repo createRepo(String fullName) {
        throw new UnsupportedOperationException();
    }

    /** Finds a repository, such as the fork {@code bowsprit/widgets}. */
    public Optional<Repo> repo(String fullName) {
        throw new UnsupportedOperationException();
    }

    /** Makes every installation token that has been handed out invalid. */
    public void revokesInstallationTokens() {
        throw new UnsupportedOperationException();
    }

    public Webhooks webhooks() {
        throw new UnsupportedOperationException();
    }

    /** Sends the last webhook that a person caused once more, with the same delivery id. */
    public void redeliversLastWebhook() {
        throw new UnsupportedOperationException();
    }

    /**
     * Prepares trouble for the next request that {@linkplain Request#matches fits a pattern}, such as {@code "POST
     * /repos*comments"}, {@code "POST /graphql*"} or {@code "*git-receive-pack"}.
     */
    public Fault on(String pattern) {
        throw new UnsupportedOperationException();
    }

    public Fault on(Predicate<Request> requests) {
        throw new UnsupportedOperationException();
    }

    /** Ends all faults. */
    public void recovers() {
        throw new UnsupportedOperationException();
    }

    /** Until {@link #servesFresh}, reads show the item as it is now. Writes and webhooks go on as usual. */
    public void servesStale(Issue item) {
        throw new UnsupportedOperationException();
    }

    public void servesFresh(Issue item) {
        throw new UnsupportedOperationException();
    }

    /** Every request since the start or {@link #forgetRequests}, oldest first. */
    public List<Request> requests() {
        throw new UnsupportedOperationException();
    }

    /** Those {@link #requests} that {@linkplain Request#matches fit a pattern}. */
    public List<Request> requests(String pattern) {
        throw new UnsupportedOperationException();
    }

    /** The REST and GraphQL reads and writes that some actions cost, as {@linkplain Request#line lines}. */
    public List<String> costOf(Runnable actions) {
        throw new UnsupportedOperationException();
    }

    /** Those {@link #requests} that tried to change something through the API, as {@linkplain Request#line lines}. */
    public List<String> writes() {
        throw new UnsupportedOperationException();
    }

    public void forgetRequests() {
        throw new UnsupportedOperationException();
    }

    /** Takes the requests for routes or fields that the sandbox lacks, which would otherwise fail {@link #close}. */
    public List<String> takeUnmodelledRequests() {
        throw new UnsupportedOperationException();
    }

    /** Stops listening, and throws {@link AssertionError} if the sandbox was asked for something that it lacks. */
    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}
