package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.core.owners.OwnersLoader;
import dev.bowsprit.core.work.Site;
import org.jspecify.annotations.Nullable;

/** All that the plugins of one turn share. */
final class View {
    private final Site site;
    private final Snapshot snapshot;
    private final Plan plan;
    private final OwnersLoader loader;
    private final CodeHistory history;
    private @Nullable Owners owners;

    View(Site site, Snapshot snapshot, Plan plan, OwnersLoader loader) {
        this.site = site;
        this.snapshot = snapshot;
        this.plan = plan;
        this.loader = loader;
        this.history = new CodeHistory(site.services().database(), snapshot);
    }

    Site site() {
        return site;
    }

    CodeHistory history() {
        return history;
    }

    Item item() {
        return snapshot.subject().isPullRequest() ? new PullRequestView(snapshot, plan) : new ItemView(snapshot, plan);
    }

    PullRequest pullRequest() {
        if (item() instanceof PullRequest pull) {
            return pull;
        }
        throw new IllegalStateException(snapshot.ref() + " is not a pull request");
    }

    Owners owners() {
        if (owners == null) {
            owners = loader.at(site.repository(), ownersCommit(), site.configuration());
        }
        return owners;
    }

    private String ownersCommit() {
        var repository = site.repository();
        var tip =
                item() instanceof PullRequest pull ? pull.baseTip() : repository.branchTip(repository.defaultBranch());
        return tip.orElseThrow(() -> new Refused(404, "the branch whose OWNERS files apply does not exist"));
    }
}
