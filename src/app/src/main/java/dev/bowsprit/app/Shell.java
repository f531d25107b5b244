package dev.bowsprit.app;

/** Writes commands that a person can paste into a POSIX shell. */
public final class Shell {
    private Shell() {}

    public static String quoted(Object word) {
        var text = word.toString();
        return text.matches("[\\w./:,=@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
