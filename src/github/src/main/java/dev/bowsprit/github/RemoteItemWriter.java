package dev.bowsprit.github;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.spi.ItemWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.kohsuke.github.GHUser;

/** Writes to one issue or pull request, each time with one request and no read. */
final class RemoteItemWriter implements ItemWriter {
    private interface Write {
        void with(Library library) throws IOException;
    }

    private final RepoAccess repo;
    private final ItemRef item;

    RemoteItemWriter(RepoAccess repo, int number) {
        this.repo = repo;
        this.item = repo.name().item(number);
    }

    @Override
    public void addLabels(Collection<Label> labels) {
        write(library -> library.issue(item)
                .addLabels(labels.stream().map(Label::toString).toArray(String[]::new)));
    }

    /** Not through github-api, which leaves the slashes in a label's name unescaped. */
    @Override
    public void removeLabel(Label label) {
        var path = repo.path("/issues/" + item.number() + "/labels/" + Request.segment(label));
        repo.session().find(Request.write("DELETE", path));
    }

    @Override
    public void assign(Collection<Login> logins) {
        write(library -> library.issue(item).addAssignees(users(library, logins)));
    }

    @Override
    public void requestReviews(Collection<Login> logins) {
        write(library -> library.pullRequest(item).requestReviewers(users(library, logins)));
    }

    @Override
    public void setTitle(String title) {
        write(library -> library.issue(item).setTitle(title));
    }

    @Override
    public void setMilestone(Milestone milestone) {
        write(library -> {
            var issue = library.issue(item, Map.of("milestone", Map.of("number", milestone.number())));
            issue.setMilestone(issue.getMilestone());
        });
    }

    @Override
    public void close() {
        write(library -> library.issue(item).close());
    }

    @Override
    public void comment(String body) {
        write(library -> library.issue(item).comment(body));
    }

    @Override
    public void editComment(long id, String body) {
        write(library -> library.comment(item, id).update(body));
    }

    @Override
    public void deleteComment(long id) {
        Session.ifFound(() -> write(library -> library.comment(item, id).delete()));
    }

    private List<GHUser> users(Library library, Collection<Login> logins) throws IOException {
        var users =
                logins.stream().map(login -> Map.of("login", login.toString())).toList();
        return library.issue(item, Map.of("assignees", users)).getAssignees();
    }

    private ItemRef write(Write write) {
        return repo.session().rest(library -> {
            write.with(library);
            return item;
        });
    }
}
