package dev.bowsprit.web.dashboard.access;

import dev.bowsprit.api.PanelRow;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.GitHubCache;
import dev.bowsprit.core.Overview;
import dev.bowsprit.core.config.CoreSettings;
import dev.bowsprit.core.journal.Journal;
import dev.bowsprit.support.report.Bugs;
import dev.bowsprit.support.report.Pools;
import dev.bowsprit.support.report.Run;
import dev.bowsprit.support.report.Runs;
import dev.bowsprit.web.dashboard.access.RepoVisibility.Purpose;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the sender of one request may see. Every page asks here, and whatever is in doubt is withheld. */
public final class Viewer {
    private final long deadline;
    private final boolean isAdmin;
    private final Overview overview;
    private final RepoVisibility visibility;

    /** Lists of runs and jobs ask about the same few repositories again and again, and each answer costs reads. */
    private final Map<RepoName, Optional<Long>> publicIds = new HashMap<>();

    private final Map<Long, Optional<RepoName>> presentNames = new HashMap<>();

    /** @param patience how long the request may wait for GitHub in all */
    public Viewer(boolean isAdmin, Overview overview, RepoVisibility visibility, Duration patience) {
        this.deadline = System.nanoTime() + patience.toNanos();
        this.isAdmin = isAdmin;
        this.overview = overview;
        this.visibility = visibility;
    }

    public Viewer waiting(Duration patience) {
        return new Viewer(isAdmin, overview, visibility, patience);
    }

    public boolean isAdmin() {
        return isAdmin;
    }

    public void requireAdmin() {
        if (!isAdmin) {
            throw new PageError(401, "This is for administrators: sign in, or send the token of --admin-token-file.");
        }
    }

    /** Those that Bowsprit serves, by name. */
    public List<RepoName> repositories() {
        return served(scope -> true)
                .sorted(Comparator.comparing(RepoName::key))
                .filter(repo -> maySee(repo, Purpose.LISTED))
                .toList();
    }

    /** A name that a reader made up is never passed on to GitHub. */
    public RepoName repository(String name) {
        var owner = name.split("/", 2)[0];
        return served(scope -> scope.equalsIgnoreCase(name) || scope.equalsIgnoreCase(owner))
                .filter(repo -> repo.key().equalsIgnoreCase(name))
                .findFirst()
                .filter(repo -> maySee(repo, Purpose.NAMED))
                .orElseThrow(this::notFound);
    }

    /** The repositories of any organization that have this name. */
    public List<RepoName> repositoriesNamed(String name) {
        return served(scope -> true)
                .filter(repo -> repo.name().equalsIgnoreCase(name) && maySee(repo, Purpose.NAMED))
                .toList();
    }

    /**
     * For what does not exist, and for what the reader may not see. While GitHub owes an answer, both are "being checked",
     * whatever was asked for, so that the two still look alike.
     */
    public PageError notFound() {
        if (!isAdmin) {
            visibility.askAboutOneOf(served(scope -> true).filter(repo -> !isHidden(repo)), deadline);
        }
        return isWaitingForGitHub()
                ? new PageError(503, "Whether this is public is being checked with GitHub, which has yet to answer.")
                : PageError.notFound();
    }

    /** Whether something public may be withheld for now. */
    public boolean isWaitingForGitHub() {
        return !isAdmin && visibility.isWaiting();
    }

    /** Its page on GitHub, if that is known. */
    public Optional<URI> urlOf(RepoName repo) {
        return visibility.of(repo, Purpose.NAMED, deadline).map(GitHubCache.RepoDetails::url);
    }

    private boolean maySee(RepoName repo, Purpose purpose) {
        return isAdmin || publicIdOf(repo, purpose).isPresent();
    }

    /** GitHub's id of the repository, if anonymous readers may see what is stored under this name. */
    private Optional<Long> publicIdOf(RepoName repo, Purpose purpose) {
        return publicIds.computeIfAbsent(
                repo,
                any -> isHidden(repo)
                        ? Optional.empty()
                        : visibility
                                .of(repo, purpose, deadline)
                                .filter(details -> !details.isPrivate())
                                .map(GitHubCache.RepoDetails::id));
    }

    /** A rename does not bring a repository out of hiding. */
    private boolean isHidden(RepoName repo) {
        return Stream.concat(Stream.of(repo), overview.formerNamesOf(repo).stream())
                .anyMatch(name -> isHidden(name.owner()) || isHidden(name.key()));
    }

    private boolean isHidden(String scope) {
        return overview.configuration().valuesWithin(CoreSettings.HIDDEN_REPOS, scope.split("/", 2)[0]).stream()
                .flatMap(List::stream)
                .anyMatch(scope::equalsIgnoreCase);
    }

    /**
     * An organization is shown if one of its repositories is. So is one of which none has been found yet, since Prow's Deck
     * asks at once and keeps the answer.
     */
    public boolean maySeeOrganization(String name) {
        var repos =
                served(scope -> scope.split("/", 2)[0].equalsIgnoreCase(name)).toList();
        return isAdmin
                || (repos.isEmpty() ? !isHidden(name) : repos.stream().anyMatch(repo -> maySee(repo, Purpose.LISTED)));
    }

    /** The run of a job without a repository is never known to be public. */
    public boolean maySee(Run run) {
        return isAdmin
                || (!run.isHidden()
                        && !run.repositories().isEmpty()
                        && run.repositories().stream().allMatch(name -> maySeeCheckout(run, name)));
    }

    /** What counts is the repository that had the name when the run was made. */
    private boolean maySeeCheckout(Run run, RepoName nameThen) {
        var id = run.idOf(nameThen);
        return id.isPresent()
                && id.equals(publicIdOf(
                        presentNames.computeIfAbsent(id.get(), overview::nameOf).orElse(nameThen), Purpose.NAMED));
    }

    /** A periodic may check out further repositories, which only its runs tell of. */
    public boolean maySee(Runs.ConfiguredJob job) {
        return isAdmin
                || (!job.hidden()
                        && job.type() != Run.Type.PERIODIC
                        && job.repo()
                                .filter(repo -> maySee(repo, Purpose.NAMED))
                                .isPresent());
    }

    public boolean maySee(Bugs.Summary bug) {
        return isAdmin || !bug.restricted();
    }

    public boolean maySee(Pools.Condition condition) {
        return isAdmin || !condition.restricted();
    }

    public boolean maySee(PanelRow row) {
        return isAdmin || !row.restricted();
    }

    /** The summary repeats the first conditions, so it is withheld if any of them is. */
    public String summaryOf(Pools.Evaluation pr) {
        return pr.unmet().stream().allMatch(this::maySee) ? pr.summary() : "Not mergeable.";
    }

    /** Reasons, failures and the notes of tasks may hold what a plugin learnt in private. */
    public List<Journal.Entry> partOf(List<Journal.Entry> journal) {
        if (isAdmin) {
            return journal;
        }
        return journal.stream()
                .map(entry -> new Journal.Entry(
                        entry.time(),
                        entry.cause(),
                        entry.lines().stream().filter(Journal.Line::isPublic).toList()))
                .filter(entry -> !entry.lines().isEmpty())
                .toList();
    }

    /** Those that the configuration names, and those of its organizations that Bowsprit has come across. */
    private Stream<RepoName> served(Predicate<String> scopes) {
        var configuration = overview.configuration();
        return configuration.pluginsByScope().keySet().stream()
                .filter(scopes)
                .flatMap(scope ->
                        scope.contains("/") ? Stream.of(RepoName.of(scope)) : overview.repositoriesOf(scope).stream())
                .distinct()
                .filter(repo -> !configuration.pluginsFor(repo).isEmpty());
    }
}
