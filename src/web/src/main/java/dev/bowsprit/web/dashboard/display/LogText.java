package dev.bowsprit.web.dashboard.display;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes what a job wrote for a terminal readable elsewhere. */
public final class LogText {
    /** Colours and cursor moves; titles and links; then every shorter escape, the bell, and the shifts that follow a colour. */
    private static final Pattern ESCAPE =
            Pattern.compile("\\e(?:\\[[0-?]*+[ -/]*+[@-~]|[\\]P_][^\\a\\e\\n]*+|[ -/]*+[0-~])?|[\\a\\x0E\\x0F]");

    private static final Pattern FAILURE = Pattern.compile("\\b(?:FAIL|FAILED|FAILURE|ERROR|FATAL)\\b"
            + "|(?i:\\b(?:error|fatal|panic)(?:\\[\\w{1,9}])?: |\\btimed out\\b)|^(?:not ok|Traceback) |\\*\\*\\* "
            + "|(?:Error|Exception)(?::|$| in thread )| ERR! |\\b[1-9]\\d{0,5} fail(?:ed|ing)\\b");

    private LogText() {}

    public static String plain(String text) {
        return ESCAPE.matcher(text).replaceAll("");
    }

    /** Plain text as HTML, with the lines marked that tell of a failure. */
    public static String html(String plain) {
        return Stream.of(plain.split("\n", -1))
                .map(LogText::lastDrawn)
                .map(line -> FAILURE.matcher(line).find()
                        ? "<mark>" + Formats.escaped(line) + "</mark>"
                        : Formats.escaped(line))
                .collect(Collectors.joining("\n"));
    }

    /** A progress bar draws its line again and again. */
    private static String lastDrawn(String line) {
        var drawn = line.split("\r", 0);
        return drawn.length == 0 ? "" : drawn[drawn.length - 1];
    }
}
