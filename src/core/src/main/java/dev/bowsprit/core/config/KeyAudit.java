package dev.bowsprit.core.config;

import dev.bowsprit.core.config.yaml.Location;
import dev.bowsprit.core.config.yaml.Node.Entry;
import dev.bowsprit.core.config.yaml.Node.Mapping;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Finds the keys that nothing reads. Several settings may share a section, so it judges once all have been bound. */
final class KeyAudit {
    private final Map<String, Set<String>> read = new HashMap<>();
    private final Map<String, Map<Written, Entry>> written = new LinkedHashMap<>();

    /** An entry without its value, which aliases can make costly to compare. */
    private record Written(String key, Location at) {}

    /** Notes that a key has a meaning in every mapping of this section. */
    void reads(Place place, String key) {
        read.computeIfAbsent(place.section(), unused -> new HashSet<>()).add(key);
    }

    /** Has the keys of a mapping judged. */
    void covers(Place place, Mapping mapping) {
        var entries = written.computeIfAbsent(place.section(), unused -> new LinkedHashMap<>());
        mapping.entries().forEach(entry -> entries.put(new Written(entry.key(), entry.at()), entry));
    }

    /** For {@code plugins.yaml}, all of which is addressed to the bot. */
    void reportUnread(Problems problems) {
        forEachUnread((section, entry) -> {
            if (Prow.keysOf(section).stream().anyMatch(entry::is)) {
                if (!entry.value().isEmpty()) {
                    problems.unsupported(entry.at(), name(section, entry) + " is not supported, and has no effect");
                }
            } else if (!entry.holdsAnchor() || looksMisspelt(section, entry)) {
                reportUnknown(section, entry, problems);
            }
        });
    }

    /** For {@code config.yaml}, most of which is addressed to other parts of Prow. */
    void reportMisspelt(Problems problems) {
        forEachUnread((section, entry) -> {
            if (Problems.likely(entry.key(), readIn(section)).isPresent()) {
                problems.warning(entry.at(), unknown(section, entry, readIn(section)));
            }
        });
    }

    private void forEachUnread(BiConsumer<String, Entry> action) {
        written.forEach((section, entries) -> entries.values().stream()
                .filter(entry -> readIn(section).stream().noneMatch(entry::is))
                .forEach(entry -> action.accept(section, entry)));
    }

    private boolean looksMisspelt(String section, Entry entry) {
        // A leading dot or underscore is the usual way to park anchors under the name of their section.
        return entry.key().matches("(?s)\\p{Alpha}.*")
                && !entry.key().startsWith("x-")
                && Problems.likely(entry.key(), knownIn(section)).isPresent();
    }

    private void reportUnknown(String section, Entry entry, Problems problems) {
        problems.warning(entry.at(), unknown(section, entry, knownIn(section)));
    }

    private Set<String> readIn(String section) {
        return read.getOrDefault(section, Set.of());
    }

    private List<String> knownIn(String section) {
        return Stream.concat(readIn(section).stream(), Prow.keysOf(section).stream())
                .toList();
    }

    private static String unknown(String section, Entry entry, Collection<String> known) {
        return "unknown key " + name(section, entry) + " is ignored" + Problems.didYouMean(entry.key(), known);
    }

    private static String name(String section, Entry entry) {
        return "\"" + entry.key() + "\"" + (section.isEmpty() ? "" : " in " + section);
    }
}
