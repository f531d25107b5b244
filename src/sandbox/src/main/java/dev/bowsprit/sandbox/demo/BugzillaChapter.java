package dev.bowsprit.sandbox.demo;

import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.bugzilla.FiledBug;
import dev.bowsprit.sandbox.bugzilla.SandboxBugzilla;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bug on its way from an invalid pull request to the clone for a backport. */
final class BugzillaChapter implements Chapter {
    private static final String VALID = "bugzilla/valid-bug";
    private static final String RELEASE = "release-4.5";
    private static final String RULES = """
            bugzilla:
              orgs:
                acme:
                  repos:
                    gadgets:
                      branches:
                        '*':
                          target_release: '4.6'
                          valid_states: [{status: NEW}]
                          state_after_validation: {status: POST}
                          state_after_merge: {status: MODIFIED}
                          add_external_link: true
                          enable_backporting: true
                        release-4.5:
                          target_release: '4.5'
                          dependent_bug_target_releases: ['4.6']
            """;

    private record Stage(Repo repo, SandboxBugzilla bugzilla) {}

    private @Nullable Stage stage;

    @Override
    public String title() {
        return "From a bug to its backport";
    }

    @Override
    public void prepare(Scene scene) {
        var repo = scene.bot().github().createRepo("acme/gadgets").createBranch(RELEASE);
        var bugzilla = SandboxBugzilla.start(
                SandboxBugzilla.Flavor.RED_HAT, scene.bot().clock());
        scene.atTheEnd(bugzilla::close);
        scene.enable(repo, "bugzilla", "cherrypick");
        scene.configure(RULES);
        scene.bot().flag("--bugzilla-endpoint", bugzilla.endpoint().toString());
        scene.bot().flag("--bugzilla-api-key-path", bugzilla.apiKeyFile().toString());
        stage = new Stage(repo, bugzilla);
    }

    @Override
    public void play(Scene scene) {
        var prepared = Objects.requireNonNull(stage);
        var bug = prepared.bugzilla().file("Sockets leak").targeting("4.5").set("severity", "high");
        var pr = propose(scene, prepared.repo(), bug);
        correct(scene, pr, bug);
        scene.member("carol").merges(pr);
        scene.expect("the bug is in MODIFIED", bug.status().equals("MODIFIED"));
        backport(scene, pr, bug);
    }

    private static Pull propose(Scene scene, Repo repo, FiledBug bug) {
        scene.narrate("Another repository, acme/gadgets, keeps its bugs in Bugzilla. Its main branch takes fixes for"
                + " 4.6, and " + bug + " targets 4.5.");
        var pr = scene.member("alice")
                .opens(NewPull.titled(bug + ": Close idle sockets").in(repo));
        scene.expect(
                "the bug is invalid, and untouched",
                pr.labels().contains("bugzilla/invalid-bug") && bug.status().equals("NEW"));
        return pr;
    }

    private static void correct(Scene scene, Pull pr, FiledBug bug) {
        scene.narrate("In Bugzilla, alice changes the target release to 4.6.");
        bug.targeting("4.6");
        scene.member("alice").comments(pr, "/bugzilla refresh");
        scene.expect(
                "the bug is valid, in POST and linked",
                pr.labels().contains(VALID)
                        && bug.status().equals("POST")
                        && !bug.links().isEmpty());
    }

    private static void backport(Scene scene, Pull pr, FiledBug bug) {
        scene.narrate("Release 4.5 needs the fix too, under a bug of its own.");
        scene.member("bob").comments(pr, "/cherry-pick " + RELEASE);
        scene.expect("one clone depends on " + bug, bug.blocks().size() == 1);
        var clone = bug.blocks().get(0);
        scene.expect(
                "the backport is valid for " + clone + ", which targets 4.5",
                clone.release().equals("4.5")
                        && pr.repo().pullRequestsInto(RELEASE).stream()
                                .anyMatch(backport -> backport.title().contains(clone + ":")
                                        && backport.labels().contains(VALID)));
    }
}
