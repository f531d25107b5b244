package dev.bowsprit.sandbox.demo;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.Pull;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** After the story, lets the visitor comment on a new pull request as anyone. */
final class Playground {
    private static final Pattern SPEAKER = Pattern.compile("([A-Za-z0-9-]+):\\s*(\\S.*)");

    private final Scene scene;
    private final Terminal terminal;

    Playground(Scene scene, Terminal terminal) {
        this.scene = scene;
        this.terminal = terminal;
    }

    /** Returns at the end of the input. */
    void run(BufferedReader input) throws IOException {
        terminal.heading("Your turn");
        scene.narrate("Here is a new pull request. Type a comment such as \"/lgtm\" to post it as bob, or "
                + "\"alice: /lgtm\" to be someone else. Ctrl-D ends the demo.");
        var pr = scene.member("alice")
                .opensPullRequest("Say how to install", Edits.of("docs/install.md", "Run make.\n"));
        for (var line = ask(input); line != null; line = ask(input)) {
            if (!line.isBlank()) {
                comment(pr, line.strip());
            }
        }
    }

    private @Nullable String ask(BufferedReader input) throws IOException {
        scene.catchUp();
        terminal.prompt();
        return input.readLine();
    }

    private void comment(Pull pr, String line) {
        var named = SPEAKER.matcher(line);
        var github = scene.bot().github();
        if (named.matches()) {
            github.person(named.group(1)).comments(pr, named.group(2));
        } else {
            github.person("bob").comments(pr, line);
        }
    }
}
