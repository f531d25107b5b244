package dev.bowsprit.api.github;

/** Names an issue or a pull request. */
public record ItemRef(RepoName repo, int number) {
    @Override
    public String toString() {
        return repo + "#" + number;
    }
}
