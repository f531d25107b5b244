package dev.bowsprit.plugins.triage.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what a writer says from what they quote, show as code or hide. */
public final class Prose {
    private static final Pattern FENCE = Pattern.compile(" {0,3}(`{3,}+(?!.*`)|~{3,}+)");
    private static final Pattern INLINE_CODE = Pattern.compile("(?<!`)`++[^`]*+`++");

    private String fence = "";
    private boolean hidden;

    private Prose() {}

    /** One entry for each line of the text: what is left of it without quotations, code and HTML comments. */
    public static List<String> linesOf(String text) {
        var prose = new Prose();
        var lines = new ArrayList<String>();
        text.lines().forEachOrdered(line -> lines.add(prose.read(line)));
        return lines;
    }

    private String read(String line) {
        var marks = FENCE.matcher(line);
        if (!hidden && marks.lookingAt() && marks.group(1).startsWith(fence)) {
            fence = fence.isEmpty() ? marks.group(1) : "";
            return "";
        }
        if (!fence.isEmpty()) {
            return "";
        }
        var visible = visiblePartOf(INLINE_CODE.matcher(line).replaceAll(" … "));
        return line.stripLeading().startsWith(">") ? "" : visible;
    }

    private String visiblePartOf(String line) {
        var visible = new StringBuilder();
        for (int from = 0; from < line.length(); ) {
            var mark = hidden ? "-->" : "<!--";
            int found = line.indexOf(mark, from);
            int end = found < 0 ? line.length() : found;
            if (!hidden) {
                visible.append(line, from, end);
            }
            hidden ^= found >= 0;
            from = end + mark.length();
        }
        return visible.toString();
    }
}
