package dev.bowsprit.plugins.jobs.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.github.RepoName;
import java.util.Optional;

/** A postsubmit as it is written. */
record PostsubmitEntry(
        @Key("") JobEntry job, @Key("") ConditionKeys conditions, Optional<String> context, boolean skipReport)
        implements RepoEntry {
    @Override
    public Conditions when() {
        return conditions.resolve(true);
    }

    Postsubmit resolve(RepoName repo, Defaults defaults) {
        return new Postsubmit(
                job.resolve(Kind.POSTSUBMIT, Optional.of(repo), defaults), when(), contextOrName(), skipReport);
    }
}
