package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.RepoName;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** The {@link ItemView} of a pull request. */
final class PullRequestView extends ItemView implements PullRequest {
    private final Snapshot snapshot;

    PullRequestView(Snapshot snapshot, Plan plan) {
        super(snapshot, plan);
        this.snapshot = snapshot;
    }

    @Override
    public String baseBranch() {
        return read().baseBranch();
    }

    @Override
    public String headBranch() {
        return read().headBranch();
    }

    @Override
    public String head() {
        return read().head();
    }

    @Override
    public Optional<RepoName> headRepository() {
        return read().headRepository();
    }

    @Override
    public boolean isDraft() {
        return read().isDraft();
    }

    @Override
    public String headTree() {
        return read().headTree();
    }

    @Override
    public Optional<String> baseTip() {
        return read().baseTip();
    }

    @Override
    public Optional<String> mergeCommit() {
        return read().mergeCommit();
    }

    @Override
    public int commitCount() {
        return read().commitCount();
    }

    @Override
    public Set<Login> requestedReviewers() {
        return read().requestedReviewers();
    }

    @Override
    public ChangedFiles files() {
        return read().files();
    }

    @Override
    public Optional<ForcePush> lastForcePush() {
        return read().lastForcePush();
    }

    @Override
    public Optional<Instant> lastRetargeted() {
        return read().lastRetargeted();
    }

    private PullRequest read() {
        return (PullRequest) snapshot.item();
    }
}
