package dev.bowsprit.app.cost;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.SandboxGitHub;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A repository with the 13 plugins that most projects turn on, its people, and the pull requests that it gets. */
final class TypicalProject {
    static final String HOLD = "do-not-merge/hold";
    static final String PLUGINS_YAML = """
            lgtm:
              - repos: [acme]
                store_tree_hash: true
            plugins:
              acme:
                plugins: [approve, assign, blunderbuss, help, hold, label, lgtm, lifecycle, owners-label,
                          release-note, size, verify-owners, wip]
            """;

    private static final String DESCRIPTION = """
            /kind bug

            ```release-note
            Uploads are tried again.
            ```
            """;

    final Person author;
    final Person approver;
    final Person reviewer;

    private final Repo repo;
    private int changes;

    TypicalProject(SandboxGitHub github, Repo repo) {
        this.repo = repo;
        author = github.person("alice");
        approver = github.person("bob");
        reviewer = github.person("carol");
        List.of(author, approver, reviewer, github.person("dana")).forEach(github.organization("acme")::addMember);
        repo.createLabels("area/net", "kind/bug", "kind/flake")
                .has("OWNERS", "approvers: [dana]\n")
                .has("net/OWNERS", "approvers: [bob]\nreviewers: [carol, dana]\nlabels: [area/net]\n");
    }

    /** They are in folders that no pull request touches. */
    void addOwnersFiles(int count) {
        repo.commit("main", files(count, "part%d/OWNERS", "approvers: [owner%d]\n"));
    }

    Pull open(int changedFiles) {
        return author.opens(
                NewPull.titled("Retry uploads").describedAs(DESCRIPTION).changing(change(changedFiles)));
    }

    Edits change(int changedFiles) {
        return files(changedFiles, "net/change" + ++changes + "_%d.go", "// Attempt %d\n");
    }

    static boolean isTriaged(Pull pr) {
        return pr.labels().containsAll(List.of("area/net", "kind/bug", "release-note"))
                && !pr.requestedReviewers().isEmpty()
                && !pr.botComments().isEmpty();
    }

    /** Both patterns take the file's number. */
    static Edits files(int count, String path, String text) {
        return Edits.of(IntStream.range(0, count).boxed().collect(Collectors.toMap(path::formatted, text::formatted)));
    }
}
