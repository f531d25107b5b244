package dev.bowsprit.support.report;

import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.RepoName;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The runs of jobs, for reading. Names, titles, logs and artifacts come from pull requests: escape them. Nothing is
 * withheld here, so check {@link Run#isHidden} and {@link Run#repositories} before showing a run to a stranger.
 * Output may be in a bucket, so reading it can throw {@link dev.bowsprit.api.RetryLater}.
 */
public interface Runs {
    /**
     * Which runs to list. Repository, job and pull request are indexed, and so are the unfinished states.
     *
     * @param pullRequest indexed only with a repository; its batches are listed too
     * @param job an exact name; with it, the list is that job's history
     */
    record Filter(
            Optional<RepoName> repo,
            Optional<Integer> pullRequest,
            Optional<String> job,
            Optional<Run.Type> type,
            Optional<Run.State> state) {
        public static final Filter ALL =
                new Filter(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

        public static Filter of(ItemRef pr) {
            return new Filter(
                    Optional.of(pr.repo()),
                    Optional.of(pr.number()),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty());
        }
    }

    /**
     * Runs, newest first. The search for one page is bounded, so a page can be short or empty and still have a next.
     *
     * @param next the {@code before} of the following page
     */
    record Page(List<Run> runs, Optional<String> next) {}

    /**
     * A part of a log, with secrets masked.
     *
     * @param next the offset, in bytes, at which to go on
     * @param complete whether the run has ended and this is the last part
     */
    record Log(String text, long next, boolean complete) {}

    /** A failed case from the run's JUnit files. The message is shortened, and late cases of a long list have none. */
    record FailedTest(String name, String message) {
        /** A list of this length may lack further cases. */
        public static final int MOST = 5000;
    }

    /** A file that the job left. Its path is relative, with slashes. */
    record Artifact(String path, long bytes) {}

    /**
     * A job of the central configuration.
     *
     * @param leftTo the agent, if that is one which Bowsprit does not run
     */
    record ConfiguredJob(
            String name, Run.Type type, Optional<RepoName> repo, boolean hidden, Optional<String> leftTo) {}

    /** One run with its output. The methods are those of the same names in {@link Runs}. */
    interface Viewed {
        Run run();

        Log log(long offset, int limit);

        /** The bytes that the log takes where it is kept. A compressed log reads longer than that. */
        long logSize();

        List<FailedTest> failedTests();

        List<Artifact> artifacts();

        Optional<InputStream> artifact(String path);
    }

    /** At most {@code limit} of the runs that match and that the reader may see, older than the run {@code before}. */
    Page list(Filter filter, Predicate<Run> visible, Optional<String> before, int limit);

    /** Empty for any text that is not the id of a stored run. Statuses link to {@code <public-url>/runs/<id>}. */
    Optional<Run> run(String id);

    /** At most {@code limit} bytes. Empty text if there is no more yet, or the log has been pruned. */
    Log log(String id, long offset, int limit);

    List<FailedTest> failedTests(String id);

    List<Artifact> artifacts(String id);

    /** The content of one of the run's {@link #artifacts}, which the caller closes; empty for any other path. */
    Optional<InputStream> artifact(String id, String path);

    /** The same {@link #run} with its output. */
    Optional<Viewed> viewed(String id);

    /** The run in a folder of a configured bucket, such as {@code gs://name/logs/job/1}. Prow may have made it. */
    Optional<Viewed> inBucket(String address);

    List<ConfiguredJob> jobs();

    /** The value of {@code --job-runner}; empty if no job can run. */
    Optional<String> runner();
}
