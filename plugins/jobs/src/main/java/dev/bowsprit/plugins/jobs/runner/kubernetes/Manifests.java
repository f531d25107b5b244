package dev.bowsprit.plugins.jobs.runner.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bowsprit.api.github.GitRemote;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.runner.CloneScript;
import dev.bowsprit.plugins.jobs.runner.Layout;
import dev.bowsprit.plugins.jobs.runner.RunSpec;
import java.util.TreeSet;
import java.util.function.Function;

/** Turns runs into Jobs. */
record Manifests(KubernetesFlags flags, Function<RepoName, GitRemote> remotes, Visibility visibility) {
    CloneScript scriptOf(RunSpec run) {
        return new CloneScript(run, Layout.SOURCES, remotes);
    }

    ObjectNode jobOf(RunSpec run) throws InterruptedException {
        var pod = PodManifest.of(run);
        if (run.decoration().isPresent()) {
            helpersOf(run).addTo(pod, run.decoration().get());
        }
        return JobManifest.of(run, pod, flags);
    }

    /** No token is lent for a repository that anyone can clone. */
    private Helpers helpersOf(RunSpec run) throws InterruptedException {
        var script = scriptOf(run);
        var lent = new TreeSet<String>();
        for (var borrower : script.borrowers().entrySet()) {
            if (visibility.needsToken(borrower.getValue())) {
                lent.add(borrower.getKey());
            }
        }
        return new Helpers(run, flags.helperImage(), script, lent);
    }
}
