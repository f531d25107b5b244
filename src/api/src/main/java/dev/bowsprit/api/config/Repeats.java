package dev.bowsprit.api.config;

import java.util.ArrayDeque;
import java.util.regex.Pattern;

/** RE2/J copies whatever is repeated, without limit, so {@code ((a{1000}){1000}){1000}} would fill the heap. */
final class Repeats {
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\\\.|\\[:\\^?\\w+:]|[^]])*+]|\\{(\\d{1,4})(?:,(\\d{0,4}))?}|.",
            Pattern.DOTALL);

    private Repeats() {}

    /** Roughly how many steps the pattern has once its counted repeats are written out. */
    static double expandedSize(String source) {
        var outer = new ArrayDeque<Double>();
        double size = 0;
        double last = 0;
        for (var token = TOKEN.matcher(source); token.find(); ) {
            if (token.group(1) != null) {
                var most = token.group(2) == null || token.group(2).isEmpty() ? token.group(1) : token.group(2);
                int count = Math.max(1, Integer.parseInt(most));
                size += last * (count - 1);
                last *= count;
            } else if (token.group().equals("(")) {
                outer.push(size);
                size = 0;
                last = 0;
            } else if (token.group().equals(")") && !outer.isEmpty()) {
                last = size;
                size += outer.pop();
            } else {
                last = token.group().startsWith("\\Q") ? token.group().length() : 1;
                size += last;
            }
            if (size > Integer.MAX_VALUE) {
                break;
            }
        }
        return size;
    }
}
