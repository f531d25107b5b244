package dev.bowsprit.github;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.github.WorkflowRun;
import java.net.URI;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.kohsuke.github.GHIssueState;

/** Reads one repository: by GraphQL where that saves requests, by REST where an unchanged answer is free. */
final class RemoteRepository implements Repository {
    private static final String BRANCHES = "refs/heads/";

    private final RepoAccess repo;
    private final Knowledge knowledge;
    private final People people;

    RemoteRepository(RepoAccess repo, Authentication authentication, Knowledge knowledge) {
        this.repo = repo;
        this.knowledge = knowledge;
        this.people = new People(repo, authentication, knowledge.people());
    }

    @Override
    public RepoName name() {
        return repo.name();
    }

    @Override
    public URI url() {
        return knowledge.repositories().of(repo).url();
    }

    @Override
    public String defaultBranch() {
        return knowledge.repositories().of(repo).defaultBranch();
    }

    @Override
    public Optional<Item> item(int number) {
        return Session.ifFound(() -> repo.query(Query.ITEM, Map.of("number", number)))
                .flatMap(repository -> repository.at("issueOrPullRequest").optional())
                .map(node -> node.at("__typename").is("PullRequest")
                        ? new PullSnapshot(repo, node, knowledge.fileLists())
                        : new ItemSnapshot(repo, node));
    }

    @Override
    public List<PullRequestSummary> openPullRequests() {
        return pullRequests(Map.of("states", List.of("OPEN"))).toList();
    }

    @Override
    public List<PullRequestSummary> pullRequestsFrom(RepoName source, String branch) {
        return pullRequests(Map.of("branch", branch))
                .filter(pull -> pull.headBranch().equals(branch)
                        && pull.headRepository().equals(Optional.of(source)))
                .sorted(Comparator.comparingInt(PullRequestSummary::number).reversed())
                .toList();
    }

    @Override
    public Map<String, PullRequestSummary> mergedPullRequestsOf(Collection<String> commits) {
        var origins = new LinkedHashMap<String, PullRequestSummary>();
        for (var commit : repo.batch(Query.PULL_REQUESTS_OF_COMMITS, Map.of(), commits)) {
            originOf(commit).ifPresent(pull -> origins.put(commit.key(), PullListing.of(name(), pull)));
        }
        return Collections.unmodifiableMap(origins);
    }

    @Override
    public List<ItemSummary> openIssuesBy(Login author) {
        return repo.session().rest(library -> {
            var search = library.repository(name())
                    .queryIssues()
                    .creator(author.toString())
                    .state(GHIssueState.OPEN);
            return Library.all(search.list())
                    .filter(issue -> !issue.isPullRequest())
                    .map(issue -> IssueListing.of(name(), author, issue))
                    .toList();
        });
    }

    /** GitHub tries other prefixes for a name that it does not find, so the ref it returns is checked. */
    @Override
    public Optional<String> branchTip(String branch) {
        return repo.query(Query.BRANCH_TIP, Map.of("ref", BRANCHES + branch))
                .at("ref")
                .optional()
                .filter(ref -> (ref.at("prefix").text() + ref.at("name").text()).equals(BRANCHES + branch))
                .map(ref -> ref.at("target", "oid").text());
    }

    @Override
    public List<String> branches() {
        return repo.list(Query.BRANCHES, Map.of(), "refs")
                .map(ref -> ref.at("name").text())
                .toList();
    }

    @Override
    public Map<String, Optional<String>> files(String commit, Collection<String> paths) {
        return knowledge.files().read(repo, commit, paths);
    }

    @Override
    public List<Milestone> openMilestones() {
        return repo.session()
                .rest(library -> Library.all(library.repository(name()).listMilestones(GHIssueState.OPEN))
                        .map(milestone -> new Milestone(milestone.getNumber(), milestone.getTitle()))
                        .toList());
    }

    @Override
    public List<WorkflowRun> workflowRuns(String headCommit) {
        return RunListing.on(repo, headCommit);
    }

    @Override
    public boolean isMemberOf(String organization, Login login) {
        return people.isMemberOf(organization, login);
    }

    @Override
    public boolean isCollaborator(Login login) {
        return people.isCollaborator(login);
    }

    @Override
    public Set<Login> collaboratorsAmong(Collection<Login> logins) {
        return people.collaboratorsAmong(logins);
    }

    @Override
    public boolean isInTeam(String team, Login login) {
        return people.isInTeam(team, login);
    }

    @Override
    public Optional<Login> userWithEmail(String address) {
        return people.userWithEmail(address);
    }

    private Stream<PullRequestSummary> pullRequests(Map<String, ?> filter) {
        return repo.list(Query.PULL_REQUESTS, filter, "pullRequests").map(node -> PullListing.of(name(), node));
    }

    /** A commit is also associated with pull requests in forks, and with those that carried it further. */
    private static Optional<Json> originOf(RepoAccess.Part commit) {
        var here = commit.repository().at("nameWithOwner").text();
        return commit.result().at("associatedPullRequests").optional().stream()
                .flatMap(Json::nodes)
                .filter(pull -> pull.at("state").is("MERGED")
                        && pull.at("baseRepository", "nameWithOwner").is(here))
                .min(Comparator.comparing((Json pull) -> pull.at("mergedAt").time())
                        .thenComparing(pull -> !pull.at("mergeCommit", "oid").is(commit.key())));
    }
}
