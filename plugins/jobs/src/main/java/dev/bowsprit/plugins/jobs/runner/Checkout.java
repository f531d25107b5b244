package dev.bowsprit.plugins.jobs.runner;

import dev.bowsprit.api.github.RepoName;
import java.util.List;
import java.util.Optional;

/**
 * One repository to clone. {@code Environment.remote(repo)} gives its address and token, unless it has its own.
 *
 * @param baseRef a branch, or the tag of a postsubmit
 * @param baseSha empty for the tip of {@code baseRef} when the run starts
 * @param pulls to merge into the base, in order; each head is reachable as {@code refs/pull/<number>/head}, or was
 * @param path below {@code /home/prow/go/src}: the {@code path_alias}, or host, owner and name
 * @param depth 0 for all history
 * @param workdir true for exactly one checkout of a run
 */
public record Checkout(
        RepoName repo,
        String baseRef,
        Optional<String> baseSha,
        List<Pull> pulls,
        String path,
        Optional<String> cloneUri,
        int depth,
        boolean skipSubmodules,
        boolean skipFetchHead,
        boolean workdir) {
    public record Pull(int number, String head) {}
}
