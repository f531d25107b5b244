package dev.bowsprit.core.config.yaml;

/**
 * A place in a file.
 *
 * @param line from 1; 0 for the file as a whole
 */
public record Location(String file, int line) {
    public static Location of(String file) {
        return new Location(file, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
