package dev.bowsprit.sandbox.demo;

import dev.bowsprit.sandbox.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The real Bowsprit, with the plugins on the class path, in a story on the sandbox. It uses loopback alone. */
public final class Demo implements AutoCloseable {
    private final List<Chapter> chapters;
    private final Terminal terminal;
    private final Scene scene;

    /** Where {@code watched} says that a person is at a terminal, there are colours and time to read. */
    public Demo(PrintWriter out, boolean watched) {
        this(new Terminal(out, watched), chapters());
    }

    Demo(Terminal terminal, List<Chapter> chapters) {
        this.terminal = terminal;
        this.chapters = chapters;
        this.scene = new Scene(terminal);
    }

    private static List<Chapter> chapters() {
        var chapters = new ArrayList<Chapter>();
        chapters.add(new ReviewChapter());
        chapters.add(new RetestChapter());
        chapters.add(new BackportChapter());
        chapters.add(new BugzillaChapter());
        chapters.add(new JobsChapter());
        chapters.add(new TriageChapter());
        return chapters;
    }

    /** Plays the story up to its end or its first wrong outcome, and returns whether all were right. */
    public boolean play() {
        terminal.narration(
                "This is the real Bowsprit. GitHub is a stand-in on this machine, with signed webhooks and real git.");
        chapters.forEach(chapter -> chapter.prepare(scene));
        scene.begin();
        try {
            chapters.forEach(this::play);
            conclude();
            return true;
        } catch (WrongOutcome wrong) {
            terminal.failure(String.valueOf(wrong.getMessage()));
            terminal.quotation(scene.bot().parkedWork());
            return false;
        }
    }

    /** Posts each line of the input as a comment, and shows what Bowsprit does. Call it after {@link #play}. */
    public void takeComments(BufferedReader input) throws IOException {
        new Playground(scene, terminal).run(input);
    }

    /** Stops everything and deletes its files. May be called twice, and from another thread. */
    @Override
    public void close() {
        scene.close();
    }

    private void play(Chapter chapter) {
        terminal.heading(chapter.title());
        chapter.play(scene);
        scene.catchUp();
    }

    private void conclude() {
        var github = scene.bot().github();
        terminal.heading("The end");
        scene.narrate("GitHub sent %d webhooks. Bowsprit read from its API %d times and wrote %d times."
                .formatted(
                        github.webhooks().all().stream()
                                .filter(delivery ->
                                        github.webhooks().answerTo(delivery).isPresent())
                                .count(),
                        github.requests().stream()
                                .filter(request -> request.kind() == Request.Kind.READ)
                                .count(),
                        github.writes().size()));
        scene.expect(
                "Bowsprit left nothing undone",
                scene.bot().parkedWork().isEmpty()
                        && github.takeUnmodelledRequests().isEmpty());
    }
}
