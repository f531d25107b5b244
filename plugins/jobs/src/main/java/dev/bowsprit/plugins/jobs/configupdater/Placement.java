package dev.bowsprit.plugins.jobs.configupdater;

/** Where one file goes. */
record Placement(String path, Destination destination, String key, boolean gzip) {
    boolean sharesKeyWith(Placement other) {
        return destination.equals(other.destination) && key.equals(other.key);
    }
}
