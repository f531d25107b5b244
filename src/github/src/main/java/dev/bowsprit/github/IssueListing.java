package dev.bowsprit.github;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.RepoName;
import java.net.URI;
import java.util.Objects;
import java.util.Set;
import org.kohsuke.github.GHIssue;

/** An open issue, as a listing shows it. */
record IssueListing(ItemRef ref, Item.State state, Login author, String title, String body, Set<Label> labels, URI url)
        implements ItemSummary {

    static ItemSummary of(RepoName repo, Login author, GHIssue issue) {
        return new IssueListing(
                repo.item(issue.getNumber()),
                Item.State.OPEN,
                author,
                issue.getTitle(),
                Objects.requireNonNullElse(issue.getBody(), ""),
                Nodes.setOf(issue.getLabels().stream().map(label -> Label.of(label.getName()))),
                URI.create(issue.getHtmlUrl().toString()));
    }
}
