package dev.bowsprit.api.github;

import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one repository. Answers are fresh unless a method says otherwise, and lists are complete. */
public interface Repository {
    RepoName name();

    /** Its page on GitHub. May be a few minutes old. */
    URI url();

    /** May be a few minutes old. */
    String defaultBranch();

    /** A {@link PullRequest} if it is one; empty if there is no such item, or no such repository. */
    Optional<Item> item(int number);

    List<PullRequestSummary> openPullRequests();

    /** The pull requests, in any state, that come from this branch of {@code source}; newest first. */
    List<PullRequestSummary> pullRequestsFrom(RepoName source, String branch);

    /** For each commit that a merged pull request brought in, that pull request. */
    Map<String, PullRequestSummary> mergedPullRequestsOf(Collection<String> commits);

    /** The open issues of one author, without pull requests. */
    List<ItemSummary> openIssuesBy(Login author);

    /** The commit at the tip of the branch with exactly this name. A tag or a commit id is no branch. */
    Optional<String> branchTip(String branch);

    List<String> branches();

    /**
     * The UTF-8 text of those paths that are regular files in a commit. A file that is too large or not text has an
     * empty value; a missing one has no entry.
     */
    Map<String, Optional<String>> files(String commit, Collection<String> paths);

    List<Milestone> openMilestones();

    List<WorkflowRun> workflowRuns(String headCommit);

    /** Whether the user belongs to the organization, or is the owner of a personal repository. */
    default boolean isMember(Login login) {
        return isMemberOf(name().owner(), login);
    }

    /** Like all answers about people, a yes may be up to a minute old unless a webhook has told of a change. */
    boolean isMemberOf(String organization, Login login);

    /** Whether the user has been granted any access, read included. */
    boolean isCollaborator(Login login);

    /** The collaborators among many, at less cost than asking for each. A no may also be a minute old. */
    Set<Login> collaboratorsAmong(Collection<Login> logins);

    /** Whether the user is an active member of the organization's team with this slug or display name. */
    boolean isInTeam(String team, Login login);

    /** The one user whose public e-mail address is exactly this one. */
    Optional<Login> userWithEmail(String address);
}
