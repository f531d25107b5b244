package dev.bowsprit.github;

import dev.bowsprit.api.github.IssueSummary;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.RepoName;
import java.net.URI;
import java.time.Instant;
import java.util.Set;

/** An open issue, as a listing shows it. */
record IssueListing(
        ItemRef ref,
        Item.State state,
        Login author,
        String title,
        String body,
        Set<Label> labels,
        URI url,
        Set<Login> assignees,
        Instant updatedAt)
        implements IssueSummary {
    static IssueSummary of(RepoName repo, Json issue) {
        return new IssueListing(
                repo.item(issue.at("number").integer()),
                Item.State.OPEN,
                Nodes.login(issue.at("user")),
                issue.at("title").text(),
                issue.at("body").textOrEmpty(),
                Nodes.setOf(issue.at("labels").elements().stream().map(Nodes::label)),
                issue.at("html_url").url(),
                Nodes.setOf(issue.at("assignees").elements().stream().map(Nodes::login)),
                issue.at("updated_at").time());
    }
}
