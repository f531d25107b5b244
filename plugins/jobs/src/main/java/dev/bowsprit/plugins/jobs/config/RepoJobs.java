package dev.bowsprit.plugins.jobs.config;

import java.util.List;
import java.util.stream.Stream;

/** The jobs of one repository, for all of its branches, in the order of the files. */
public record RepoJobs(List<Presubmit> presubmits, List<Postsubmit> postsubmits) {
    public static final RepoJobs NONE = new RepoJobs(List.of(), List.of());

    /** Only those for this branch or tag. */
    public RepoJobs on(String branch) {
        return new RepoJobs(
                presubmits.stream()
                        .filter(job -> job.when().allowsBranch(branch))
                        .toList(),
                postsubmits.stream()
                        .filter(job -> job.when().allowsBranch(branch))
                        .toList());
    }

    Stream<Job> all() {
        return Stream.concat(
                presubmits.stream().map(Presubmit::job), postsubmits.stream().map(Postsubmit::job));
    }
}
