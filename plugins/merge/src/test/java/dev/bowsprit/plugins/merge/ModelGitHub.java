package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.github.Account;
import dev.bowsprit.api.github.Actions;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.RepoSettings;
import dev.bowsprit.api.spi.FieldChange;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.api.spi.ItemWriter;
import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.api.spi.RepoIdentity;
import dev.bowsprit.core.store.items.StoredEvent;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One repository in memory, behind the engine's port: no HTTP and no git, which cost most of a run on the sandbox. Its
 * public methods are those of {@link GitHub}. Former names lead to the repository, as they do on GitHub.
 */
final class ModelGitHub {
    static final String BRANCH = "main";
    static final Login BOT = Login.of("bowsprit");
    static final Login STRANGER = Login.of("oscar");
    static final Login WRITER = Login.of("bob");

    private static final long ID = 7;

    /** What goes wrong until it is put right. */
    enum Trouble {
        /** GitHub answers 404 and sends no webhooks. */
        NO_ACCESS,
        LABELS_REFUSED,
        STATUSES_AND_COMMENTS_REFUSED
    }

    /** What happens at the next request to merge. */
    enum Mishap {
        NOT_MERGEABLE_YET,
        PUSH_BEFORE,
        PUSH_AFTER,
        ANSWER_LOST
    }

    final Set<Trouble> troubles = EnumSet.noneOf(Trouble.class);
    final Set<Mishap> mishaps = EnumSet.noneOf(Mishap.class);
    final List<ModelPull> pulls = new ArrayList<>();
    final Set<Object> gaps = new HashSet<>();
    final ModelTrials trials = new ModelTrials(this);

    /** Whether a request has failed since the last merge, or that merge lost its answer. */
    boolean hasFailedSinceMerge;

    private final Clock clock;
    private final Instant created;
    private final Consumer<PayloadReader.Payload> webhooks;
    private final Runnable beforeRequest;
    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, String> changes = new HashMap<>();
    private final Map<String, ModelChecks> checks = new HashMap<>();
    private final Map<RepoName, RepoIdentity> identified = new HashMap<>();
    private RepoName name = RepoName.of("acme/widgets");
    private String tip = "root";
    private long serial;

    ModelGitHub(Clock clock, Consumer<PayloadReader.Payload> webhooks, Runnable beforeRequest) {
        this.clock = clock;
        this.created = clock.instant();
        this.webhooks = webhooks;
        this.beforeRequest = beforeRequest;
    }

    GitHub port() {
        return as(GitHub.class, this);
    }

    <T> T as(Class<T> port, Object model) {
        return Partial.of(port, model, gaps::add);
    }

    Instant now() {
        return clock.instant();
    }

    RepoName name() {
        return name;
    }

    String tip() {
        return tip;
    }

    Optional<String> parentOf(String commit) {
        return Optional.ofNullable(parents.get(commit));
    }

    long newId() {
        return ++serial;
    }

    String newCommit() {
        return "%040x".formatted(newId());
    }

    ModelChecks checksOn(String commit) {
        return checks.computeIfAbsent(commit, id -> new ModelChecks(this, id));
    }

    ModelPull open(Login author) {
        var pull = new ModelPull(this, pulls.size() + 1, author);
        pulls.add(pull);
        pull.announce();
        return pull;
    }

    /** Returns the new tip. */
    String pushToBase() {
        return addToBase("push " + newId());
    }

    /** The changes that the base has at one of its commits. */
    Set<String> treeOf(String commit) {
        var tree = parentOf(commit).map(this::treeOf).orElseGet(TreeSet::new);
        Optional.ofNullable(changes.get(commit)).ifPresent(tree::add);
        return tree;
    }

    String addToBase(String change) {
        var before = tip;
        tip = newCommit();
        changes.put(tip, change);
        parents.put(tip, before);
        tell(StoredEvent.push(name, BRANCH, Optional.of(before), tip, now()));
        return tip;
    }

    void rename() {
        name = RepoName.of("acme/widgets-" + newId());
        tell(List.of(), true);
    }

    void tell(Event event) {
        tell(List.of(event), false);
    }

    /** The real client takes note of the repository in each webhook. */
    void learnFrom(PayloadReader.Payload payload) {
        if (payload.isMove()) {
            identified.clear();
        }
        var sender = RepoName.of(payload.scope());
        identified.putIfAbsent(sender, new RepoIdentity(ID, sender));
    }

    /** Begins a request, and says whether it finds the repository. */
    boolean isFound() {
        beforeRequest.run();
        hasFailedSinceMerge |= troubles.contains(Trouble.NO_ACCESS);
        return !troubles.contains(Trouble.NO_ACCESS);
    }

    void request() {
        if (!isFound()) {
            throw new Refused(404, "Not Found");
        }
    }

    void requestUnless(Trouble refusal) {
        request();
        if (troubles.contains(refusal)) {
            hasFailedSinceMerge = true;
            throw new Refused(422, "Validation Failed");
        }
    }

    Stream<ModelPull> openPulls() {
        return pulls.stream().filter(pull -> pull.state == Item.State.OPEN);
    }

    Stream<ModelPull> changedSince(Instant since) {
        return pulls.stream().filter(pull -> !pull.updatedAt.isBefore(since));
    }

    public Account self() {
        return new Account(BOT, "bowsprit@example.invalid");
    }

    public Repository repository(RepoName repo, GitHub.Urgency urgency) {
        return as(Repository.class, new ModelRepository(this, repo));
    }

    public RepoSettings settings(RepoName repo, GitHub.Urgency urgency) {
        return as(RepoSettings.class, this);
    }

    /** The one method of {@link RepoSettings}. */
    public List<LabelDefinition> labels() {
        request();
        return List.of();
    }

    public Actions actions(RepoName repo, GitHub.Urgency urgency) {
        return as(Actions.class, trials);
    }

    public ItemWriter writer(ItemRef item, GitHub.Urgency urgency) {
        return as(ItemWriter.class, pulls.get(item.number() - 1));
    }

    public Optional<RepoIdentity> identify(RepoName repo, GitHub.Urgency urgency) {
        if (isFound()) {
            identified.put(repo, new RepoIdentity(ID, name));
        } else {
            identified.remove(repo);
        }
        return lastIdentified(repo);
    }

    public Optional<RepoIdentity> lastIdentified(RepoName repo) {
        return Optional.ofNullable(identified.get(repo));
    }

    public Instant creationOf(RepoName repo) {
        return created;
    }

    public List<RepoName> repositoriesOf(String owner) {
        return isFound() ? List.of(name) : List.of();
    }

    public Map<Integer, Instant> updatedSince(RepoName repo, Instant since) {
        request();
        var newest = pulls.stream().map(pull -> pull.updatedAt).max(Comparator.naturalOrder());
        return changedSince(newest.filter(since::isAfter).orElse(since))
                .collect(Collectors.toMap(pull -> pull.number, pull -> pull.updatedAt));
    }

    /** Only Bowsprit changes labels here. */
    public List<FieldChange> changesTo(ItemRef item, GitHub.Urgency urgency) {
        request();
        return List.of();
    }

    public Map<String, String> branchTips(RepoName repo) {
        request();
        return Map.of(BRANCH, tip);
    }

    public Map<String, String> tags(RepoName repo) {
        request();
        return Map.of();
    }

    public List<PullRequest> openPullRequestsAt(RepoName repo, String commit) {
        request();
        return openPulls()
                .filter(pull -> pull.head().equals(commit))
                .map(pull -> pull.read(repo))
                .toList();
    }

    private void tell(List<Event> events, boolean isMove) {
        if (!troubles.contains(Trouble.NO_ACCESS)) {
            webhooks.accept(new PayloadReader.Payload(
                    name.toString(),
                    events,
                    List.of(),
                    Optional.of(ID),
                    isMove,
                    false,
                    Optional.empty(),
                    PayloadReader.SettingsChanged.NONE,
                    Optional.empty()));
        }
    }
}
