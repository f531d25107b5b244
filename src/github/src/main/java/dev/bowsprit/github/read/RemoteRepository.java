package dev.bowsprit.github.read;

import dev.bowsprit.api.github.Account;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.CommitSummary;
import dev.bowsprit.api.github.IssueSummary;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.ListedMerge;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Merge;
import dev.bowsprit.api.github.MergeQueue;
import dev.bowsprit.api.github.MergeState;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.Permission;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.github.Team;
import dev.bowsprit.api.github.WorkflowRun;
import dev.bowsprit.github.auth.AuthMode;
import dev.bowsprit.github.githubapi.GitHubApi;
import dev.bowsprit.github.graphql.GitExpressions;
import dev.bowsprit.github.graphql.GraphQlDocument;
import dev.bowsprit.github.read.item.CommitChecks;
import dev.bowsprit.github.read.item.ItemQueryParts;
import dev.bowsprit.github.read.item.ItemReader;
import dev.bowsprit.github.read.people.MembershipCache;
import dev.bowsprit.github.read.people.Memberships;
import dev.bowsprit.github.read.people.Profiles;
import dev.bowsprit.github.session.RepoSession;
import java.net.URI;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kohsuke.github.GHIssueState;

/** Reads one repository: by GraphQL where that saves requests, by REST where an unchanged answer is free. */
public final class RemoteRepository implements Repository {
    private static final String BRANCHES = "refs/heads/";

    private final RepoSession repo;
    private final AuthMode auth;
    private final ClientCaches caches;
    private final Memberships people;
    private final Profiles profiles;

    public RemoteRepository(RepoSession repo, AuthMode auth, ClientCaches caches, MembershipCache memberships) {
        this.repo = repo;
        this.auth = auth;
        this.caches = caches;
        this.people = new Memberships(repo, auth, memberships);
        this.profiles = new Profiles(repo.session());
    }

    @Override
    public RepoName name() {
        return repo.name();
    }

    @Override
    public URI url() {
        return caches.repositories.of(repo).url();
    }

    @Override
    public String defaultBranch() {
        return caches.repositories.of(repo).defaultBranch();
    }

    @Override
    public boolean isPrivate() {
        return caches.repositories.of(repo).isPrivate();
    }

    @Override
    public boolean isArchived() {
        return caches.repositories.of(repo).isArchived();
    }

    @Override
    public Set<Merge.Method> mergeMethods() {
        return caches.mergeRules.methods(repo);
    }

    @Override
    public Set<Merge.Method> mergeMethods(String branch) {
        return caches.mergeRules.methods(repo, branch);
    }

    @Override
    public boolean requiresMergeQueue(String branch) {
        return caches.mergeRules.requiresMergeQueue(repo, branch);
    }

    @Override
    public List<MergeQueue.Entry> mergeQueue(String branch) {
        return new PullRequestLists(repo).inMergeQueue(branch);
    }

    @Override
    public boolean requiresSignatures(String branch) {
        return caches.mergeRules.requiresSignatures(repo, branch);
    }

    @Override
    public String commitAddress(Account account) {
        return account.login().isApp()
                ? caches.people.idOf(account.login(), profiles::id) + "+" + account.email()
                : account.email();
    }

    @Override
    public Set<String> requiredChecks(String branch) {
        return caches.mergeRules.requiredChecks(repo, branch);
    }

    @Override
    public Set<String> checksPinnedToOtherApps(String branch) {
        return caches.mergeRules.pinnedChecks(repo, branch, app -> !auth.isApp(app));
    }

    @Override
    public CommitSummary commit(String id) {
        GitExpressions.requireCommitId(id);
        var commit = repo.commit(GraphQlDocument.COMMIT, id, Optional.empty());
        return new CommitSummary(
                commit.nodes("parents").findFirst().map(parent -> parent.text("oid")),
                commit.integer("parents", "totalCount"),
                commit.text("message").lines().findFirst().orElse(""),
                commit.textOrEmpty("author", "email"));
    }

    @Override
    public String treeOf(String commit) {
        GitExpressions.requireCommitId(commit);
        return repo.commit(GraphQlDocument.COMMIT_TREE, commit, Optional.empty())
                .text("tree", "oid");
    }

    @Override
    public Check.OnCommit checksOn(String commit) {
        GitExpressions.requireCommitId(commit);
        return CommitChecks.on(repo, commit);
    }

    @Override
    public Map<String, String> branchesUnder(String prefix) {
        return new ChangePolling(repo).branchesUnder(prefix);
    }

    @Override
    public Set<Label> labels() {
        return caches.labels.of(repo);
    }

    @Override
    public Optional<Label> label(Label label) {
        return caches.labels.find(repo, label);
    }

    @Override
    public Optional<Item> item(int number) {
        var parts = caches.itemParts.get(name(), any -> new ItemQueryParts());
        return new ItemReader(repo, people, parts, caches.comments, caches.fileLists).read(number);
    }

    @Override
    public List<PullRequestSummary> openPullRequests() {
        return new PullRequestLists(repo).open();
    }

    @Override
    public List<PullRequestSummary> pullRequestsUpdatedSince(Instant since) {
        return new PullRequestLists(repo).updatedSince(since);
    }

    @Override
    public Stream<ListedMerge> openAndMergedPullRequests(Instant updatedSince) {
        return new PullRequestLists(repo).openAndMerged(updatedSince);
    }

    @Override
    public List<MergeState> mergeStates(Optional<String> baseBranch) {
        return new PullRequestLists(repo).mergeStates(baseBranch);
    }

    @Override
    public List<PullRequestSummary> pullRequestsFrom(RepoName source, String branch) {
        return new PullRequestLists(repo).from(source, branch);
    }

    @Override
    public Map<String, PullRequestSummary> mergedPullRequestsOf(Collection<String> commits) {
        return new PullRequestLists(repo).merging(commits);
    }

    @Override
    public List<ItemSummary> openIssuesBy(Login author) {
        return new IssueLists(repo).openBy(author);
    }

    @Override
    public List<IssueSummary> openIssuesLabelled(Label label) {
        return new IssueLists(repo).openLabelled(label);
    }

    @Override
    public List<IssueSummary> idleIssues(Instant before, Predicate<IssueSummary> wanted, int limit) {
        return new IssueLists(repo).idle(before, wanted, limit);
    }

    @Override
    public boolean hasEarlierPullRequest(Login author, int number) {
        return new IssueLists(repo).hasEarlierPullRequest(author, number);
    }

    @Override
    public int mergedPullRequestCount(Login author) {
        return profiles.mergedPullRequestCount(author, name().owner());
    }

    /** GitHub tries other prefixes for a name that it does not find, so the ref it returns is checked. */
    @Override
    public Optional<String> branchTip(String branch) {
        return repo.query(GraphQlDocument.BRANCH_TIP, Map.of("ref", BRANCHES + branch))
                .optional("ref")
                .filter(ref -> (ref.text("prefix") + ref.text("name")).equals(BRANCHES + branch))
                .map(ref -> ref.text("target", "oid"));
    }

    @Override
    public List<String> branches() {
        return repo.nodes(GraphQlDocument.BRANCHES, Map.of(), "refs")
                .map(ref -> ref.text("name"))
                .toList();
    }

    @Override
    public Map<String, Optional<String>> files(String commit, Collection<String> paths) {
        return caches.files.read(repo, commit, paths);
    }

    @Override
    public Optional<byte[]> fileContent(String commit, String path, int limit) {
        return caches.files.content(repo, commit, path, limit);
    }

    @Override
    public List<String> filesUnder(String commit, String directory) {
        return caches.directories.filesUnder(repo, commit, directory);
    }

    @Override
    public ChangedFiles changesBetween(String from, String to) {
        return caches.fileLists.between(repo, from, to);
    }

    @Override
    public String mergeBase(String one, String other) {
        return caches.fileLists.mergeBase(repo, one, other);
    }

    @Override
    public String activityMark() {
        return new ChangePolling(repo).activityMark();
    }

    @Override
    public String checksMark(String commit) {
        return new ChangePolling(repo).checksMark(commit);
    }

    @Override
    public String branchMark(String branch) {
        return new ChangePolling(repo).branchMark(branch);
    }

    @Override
    public List<Milestone> openMilestones() {
        return repo.rest(repository -> GitHubApi.all(repository.listMilestones(GHIssueState.OPEN)))
                .map(milestone -> new Milestone(milestone.getNumber(), milestone.getTitle()))
                .toList();
    }

    @Override
    public List<WorkflowRun> workflowRuns(String headCommit) {
        return ListedWorkflowRun.on(repo, headCommit);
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
    public Optional<Set<Login>> teamMembers(String team) {
        return people.teamMembers(team);
    }

    @Override
    public Optional<Team> team(String slug) {
        return people.team(slug);
    }

    @Override
    public Optional<Team> freshTeam(String slug) {
        return people.freshTeam(slug);
    }

    @Override
    public Set<String> requestedTeams(int number) {
        return people.requestedTeams(number);
    }

    @Override
    public Set<Login> permittedAmong(Permission least, Collection<Login> logins) {
        return people.permittedAmong(least, logins);
    }

    @Override
    public boolean isInTeam(long teamId, Login login) {
        return people.isInTeam(teamId, login);
    }

    @Override
    public Permission permissionOf(Login login) {
        return people.permissionOf(login);
    }

    @Override
    public Set<Login> busyAmong(Collection<Login> logins) {
        return profiles.busyAmong(logins);
    }

    @Override
    public Optional<String> displayName(Login login) {
        return profiles.displayName(login);
    }

    @Override
    public Optional<Login> userWithEmail(String address) {
        return profiles.userWithEmail(address);
    }
}
