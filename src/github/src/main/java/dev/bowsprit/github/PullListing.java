package dev.bowsprit.github;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.RepoName;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** A pull request, as the fragment {@code PullRequestSummary} shows it. */
record PullListing(
        ItemRef ref,
        Item.State state,
        Login author,
        String title,
        String body,
        Set<Label> labels,
        URI url,
        Instant updatedAt,
        String baseBranch,
        String headBranch,
        String head,
        Optional<RepoName> headRepository,
        boolean isDraft)
        implements PullRequestSummary {

    static PullRequestSummary of(RepoName repo, Json node) {
        return new PullListing(
                repo.item(node.at("number").integer()),
                node.at("state").constant(Item.State.class),
                Nodes.login(node.at("author")),
                node.at("title").text(),
                node.at("body").textOrEmpty(),
                Nodes.setOf(node.at("labels").nodes().map(Nodes::label)),
                node.at("url").url(),
                node.at("updatedAt").time(),
                node.at("baseRefName").text(),
                node.at("headRefName").text(),
                node.at("headRefOid").text(),
                node.at("headRepository", "nameWithOwner").optional().map(Json::repoName),
                node.at("isDraft").isTrue());
    }
}
