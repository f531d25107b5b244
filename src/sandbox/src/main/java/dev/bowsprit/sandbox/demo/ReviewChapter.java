package dev.bowsprit.sandbox.demo;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import java.util.List;
import java.util.stream.Stream;

/** A pull request that needs the owners of two directories. */
final class ReviewChapter implements Chapter {
    @Override
    public String title() {
        return "Review";
    }

    @Override
    public void prepare(Scene scene) {
        scene.enable(scene.repo(), "approve", "hold", "lgtm");
        Stream.of("alice", "bob", "carol", "dana").forEach(scene::member);
        scene.repo()
                .commit(
                        "main",
                        Widgets.owners()
                                .writing(Widgets.UPLOAD, Widgets.upload(1, 10))
                                .withMessage("Upload widgets"));
    }

    @Override
    public void play(Scene scene) {
        scene.narrate("In acme/widgets, OWNERS files give net/ to bob, docs/ to dana and the rest to carol. "
                + "alice changes a file in each of the two directories.");
        var pr = scene.member("alice")
                .opensPullRequest(
                        "Retry failed uploads",
                        Edits.of(Widgets.UPLOAD, Widgets.upload(3, 30))
                                .writing("docs/uploads.md", "An upload is tried three times.\n"));
        scene.expect(
                "Bowsprit says whose approval is needed",
                pr.botComment("NOT APPROVED").isPresent());

        Widgets.build(scene, pr, Status.State.PENDING);

        scene.narrate("Anyone can pause a merge.");
        scene.member("carol").comments(pr, "/hold until the docs are reviewed");
        scene.expect("it is on hold", pr.labels().contains("do-not-merge/hold"));

        scene.narrate("An approval counts only for what its author owns.");
        scene.member("bob").comments(pr, "/lgtm\n/approve");
        scene.expect("it has lgtm, and is not approved yet", pr.labels().equals(List.of("do-not-merge/hold", "lgtm")));
        scene.member("dana").comments(pr, "The docs read well.\n/approve\n/unhold");
        scene.expect("it is approved, and no longer on hold", pr.labels().equals(List.of("approved", "lgtm")));
    }
}
