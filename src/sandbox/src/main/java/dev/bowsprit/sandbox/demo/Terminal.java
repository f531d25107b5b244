package dev.bowsprit.sandbox.demo;

import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** How the demo looks. */
final class Terminal {
    private static final int WIDTH = 100;
    private static final String BOLD = "1";
    private static final String FAINT = "2";
    private static final String RED = "1;31";
    private static final String GREEN = "32";
    private static final String YELLOW = "1;33";
    private static final String CYAN = "1;36";
    private static final Duration READING_PAUSE = Duration.ofMillis(600);

    private final PrintWriter out;
    private final boolean watched;

    /** A terminal that someone watches gets colours, and time to read. */
    Terminal(PrintWriter out, boolean watched) {
        this.out = out;
        this.watched = watched;
    }

    void heading(String title) {
        print("");
        print(styled(BOLD, "== " + title + " " + "=".repeat(Math.max(2, WIDTH - title.length() - 4))));
    }

    void narration(String text) {
        pause();
        print("");
        wrap(text, WIDTH).forEach(this::print);
        print("");
    }

    void event(String place, String actor, boolean byBot, String what) {
        pause();
        print(styled(FAINT, "%4s ".formatted(place)) + styled(byBot ? CYAN : YELLOW, actor) + " " + what);
    }

    void quotation(List<String> lines) {
        lines.stream().flatMap(line -> wrap(line, WIDTH - 9)).forEach(line -> print(styled(FAINT, "       | ") + line));
    }

    void confirmation(String expectation) {
        print(styled(GREEN, "  ok " + expectation));
    }

    void failure(String expectation) {
        print(styled(RED, "WRONG: it is not so that " + expectation));
    }

    /** On a line of its own, so that it is never wrapped. */
    void address(URI page) {
        print("\n    " + page + "\n");
    }

    /** An indented line is code, which stays whole. */
    private static Stream<String> wrap(String line, int width) {
        return line.startsWith(" ")
                ? Stream.of(line)
                : WordUtils.wrap(line, width, "\n", false).lines();
    }

    private String styled(String style, String text) {
        return watched ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }

    private void print(String line) {
        out.println(line.stripTrailing());
        out.flush();
    }

    private void pause() {
        if (watched) {
            LockSupport.parkNanos(READING_PAUSE.toNanos());
        }
    }
}
