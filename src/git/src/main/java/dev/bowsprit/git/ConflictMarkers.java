package dev.bowsprit.git;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.jgit.lib.ObjectId;

/** Writes conflict markers and finds them again. */
final class ConflictMarkers {
    private static final int WIDTH = 7;

    private ConflictMarkers() {}

    static String around(String ours, String theirs, String newline) {
        return "<<<<<<< target" + newline + ours + "=======" + newline + theirs + ">>>>>>> picked" + newline;
    }

    /** An opening or closing marker counts. A row of equals signs alone does not, since headings are underlined so. */
    static boolean areIn(ObjectStore store, ObjectId blob) {
        return Io.get(() -> {
            try (var content = new BufferedInputStream(store.stream(blob))) {
                return areIn(content);
            }
        });
    }

    private static boolean areIn(InputStream content) throws IOException {
        var lineStart = new StringBuilder();
        for (int next = content.read(); next >= 0; next = content.read()) {
            if (next == '\n') {
                lineStart.setLength(0);
            } else if (lineStart.length() <= WIDTH && isMarker(lineStart.append((char) next))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMarker(CharSequence lineStart) {
        return "<<<<<<< ".contentEquals(lineStart) || ">>>>>>> ".contentEquals(lineStart);
    }
}
