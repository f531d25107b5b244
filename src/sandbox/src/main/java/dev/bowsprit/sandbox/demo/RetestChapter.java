package dev.bowsprit.sandbox.demo;

/** A flaky workflow, run again by someone who has no write access. */
final class RetestChapter implements Chapter {
    @Override
    public String title() {
        return "Retest";
    }

    @Override
    public void prepare(Scene scene) {
        scene.enable(scene.repo(), "trigger");
        scene.configure("""
                triggers:
                  - repos: [acme/widgets]
                    trigger_github_workflows: true
                """);
    }

    @Override
    public void play(Scene scene) {
        var pr = scene.pullRequest();
        scene.narrate("A test is flaky. alice has no write access, so GitHub offers her no button to run it again.");
        var run = pr.startsWorkflow("unit-tests").fails();
        scene.member("alice").comments(pr, "/retest");
        scene.expect("the failed workflow runs again", run.attempt() == 2);
        run.passes();
    }
}
