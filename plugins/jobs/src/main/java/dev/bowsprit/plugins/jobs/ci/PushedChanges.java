package dev.bowsprit.plugins.jobs.ci;

import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.plugins.jobs.config.Postsubmit;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Tests the path conditions of postsubmits. */
final class PushedChanges {
    private PushedChanges() {}

    /** Where the changes cannot be told, as for a new branch, a job with a path condition runs. */
    static List<Postsubmit> due(Repository repository, Event push, List<Postsubmit> jobs) {
        var changes = jobs.stream().anyMatch(job -> job.when().dependsOnPaths())
                ? changesOf(repository, push)
                : Optional.<ChangedFiles>empty();
        Collection<String> paths =
                changes.<Collection<String>>map(ChangedFiles::paths).orElse(List.of());
        boolean complete = changes.filter(ChangedFiles::isComplete).isPresent();
        return jobs.stream()
                .filter(job -> job.when().startsFor(paths, complete))
                .toList();
    }

    private static Optional<ChangedFiles> changesOf(Repository repository, Event push) {
        try {
            return push.previous()
                    .filter(commit -> !commit.matches("0*"))
                    .map(commit ->
                            repository.changesBetween(commit, push.commit().orElseThrow()));
        } catch (Refused unrelatedOrGone) {
            return Optional.empty();
        }
    }
}
