package dev.bowsprit.sandbox.demo;

import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Pull;

/** The code that the people in the story work on. */
final class Widgets {
    static final String UPLOAD = "net/upload.go";

    static final String BUILD = "ci/build";

    private Widgets() {}

    /** What the outside CI says of a pull request. */
    static void build(Scene scene, Pull pr, Status.State state) {
        scene.bot().github().person("ci[bot]").setsStatus(pr, BUILD, state);
    }

    static Edits owners() {
        return Edits.of("OWNERS", ownedBy("carol"))
                .writing("net/OWNERS", ownedBy("bob"))
                .writing("docs/OWNERS", ownedBy("dana"));
    }

    static String upload(int attempts, int timeoutSeconds) {
        return """
                package net

                import "time"

                const (
                \tattempts = %d
                \ttimeout  = %d * time.Second
                )
                """.formatted(attempts, timeoutSeconds);
    }

    private static String ownedBy(String login) {
        return "approvers: [%s]\nreviewers: [%s]\n".formatted(login, login);
    }
}
