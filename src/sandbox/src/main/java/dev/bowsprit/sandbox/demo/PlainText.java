package dev.bowsprit.sandbox.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Takes from a comment what a browser would hide or turn into formatting. Code blocks stay as they are. */
final class PlainText {
    private static final Pattern HIDDEN = Pattern.compile("(?s)<!--.*?-->");
    private static final Pattern MARKUP = Pattern.compile(
            "</?(details|summary|a|b|sub|br)\\b[^>]*>|\\*\\*|~~|\\\\(?=\\p{Punct})|^\\|[-| :]+\\|$|^\\||\\|$");
    private static final Pattern LINK = Pattern.compile("\\[([^]]*)]\\([^)]*\\)");

    private PlainText() {}

    /** Without the empty ones. */
    static List<String> linesOf(String markdown) {
        var lines = new ArrayList<String>();
        boolean inCode = false;
        for (var line : HIDDEN.matcher(markdown).replaceAll("").lines().toList()) {
            if (line.startsWith("```")) {
                inCode = !inCode;
            } else {
                lines.add(inCode ? "    " + line.replace("\t", "    ") : prose(line));
            }
        }
        return lines.stream().filter(line -> !line.isBlank()).toList();
    }

    private static String prose(String line) {
        return MARKUP.matcher(LINK.matcher(line).replaceAll("$1"))
                .replaceAll("")
                .strip();
    }
}
