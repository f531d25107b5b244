package dev.bowsprit.core.config.bind;

import dev.bowsprit.api.config.OtherKeys;
import dev.bowsprit.core.config.yaml.Location;
import dev.bowsprit.core.config.yaml.Node.Entry;
import dev.bowsprit.core.config.yaml.Node.Mapping;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Finds the keys that nothing reads. Several settings may share a section, so it reports once all have been bound. */
public final class UnreadKeys {
    private final Map<String, Set<String>> read = new HashMap<>();
    private final Map<String, Map<Written, Entry>> written = new LinkedHashMap<>();

    /** The sections whose keys are all known, each with those that are not supported. */
    private final Map<String, List<String>> complete = new HashMap<>();

    private final Set<String> strict = new HashSet<>();

    /** An entry without its value, which aliases can make costly to compare. */
    private final Map<String, Map<Written, Mapping>> jobMappings = new HashMap<>();

    private final Set<String> counted = new HashSet<>();
    private final Map<String, List<String>> ignored = new HashMap<>();

    private record Written(String key, Location at) {}

    /** Notes that a key has a meaning in every mapping of this section. */
    public void markRead(KeyPath path, String key) {
        read.computeIfAbsent(path.section(), unused -> new HashSet<>()).add(key);
    }

    /** At any depth of this section. */
    public void refuseMisspeltIn(String section) {
        strict.add(section);
    }

    /** Adds a mapping to those whose keys are checked. */
    public void include(KeyPath path, Mapping mapping) {
        if (Gaps.isOfJobs(path.section())) {
            jobMappings
                    .computeIfAbsent(path.section(), unused -> new HashMap<>())
                    .put(new Written(path.path(), mapping.at()), mapping);
        }
        var entries = written.computeIfAbsent(path.section(), unused -> new LinkedHashMap<>());
        mapping.entries().forEach(entry -> entries.put(new Written(entry.key(), entry.at()), entry));
    }

    /** Notes that these keys, with those that are read, are all that a section has. */
    void markComplete(KeyPath path, OtherKeys keys) {
        if (complete.putIfAbsent(path.section(), List.of(keys.unsupported())) == null) {
            Stream.of(keys.ignored()).forEach(key -> markRead(path, key));
            ignored.put(path.section(), List.of(keys.ignored()));
        }
    }

    /** For {@code plugins.yaml}, all of which is addressed to the bot. */
    public void reportForPluginsYaml(ProblemCollector problems) {
        forEachUnread((section, entry) -> report(section, entry, ProwNames.keysOf(section), problems));
    }

    /** For {@code config.yaml}, most of which is addressed to other parts of Prow. */
    public void reportForConfigYaml(ProblemCollector problems) {
        ignored.forEach((section, keys) -> written.getOrDefault(section, Map.of()).values().stream()
                .filter(entry -> keys.stream().anyMatch(entry::is))
                .forEach(entry -> reportWithoutEffect(section, entry, problems)));
        forEachUnread((section, entry) -> {
            if (complete.containsKey(section)) {
                report(section, entry, Set.of(), problems);
            } else if (section.isEmpty() && ProwNames.CONFIG_SECTIONS.stream().anyMatch(entry::is)) {
                reportWithoutEffect(section, entry, problems);
            } else if (looksMisspelt(entry, readIn(section))) {
                problems.warning(entry.at(), unknown(section, entry, readIn(section)));
            } else if (!entry.holdsAnchor()) {
                reportWithoutEffect(section, entry, problems);
            }
        });
    }

    /** For a job file, which has only jobs at its top, and further down keys that are Kubernetes' to check. */
    public void reportForJobFile(ProblemCollector problems) {
        complete.putIfAbsent("", List.of());
        reportForConfigYaml(problems);
    }

    /** Only the section of another program gets a warning: the other keys are in nearly every installation. */
    private void reportWithoutEffect(String section, Entry entry, ProblemCollector problems) {
        if (entry.value().isEmpty() || entry.is("prow_ignored")) {
            return;
        }
        var key = (section.isEmpty() ? "" : section.replace(".*", "") + ".") + entry.key();
        var gaps = problems.gaps();
        ProwNames.COMPONENTS.forEach((path, component) -> {
            if (path.equalsIgnoreCase(key)
                    || (entry.value() instanceof Mapping inner
                            && inner.entries().stream()
                                    .anyMatch(nested -> path.equalsIgnoreCase(key + "." + nested.key())))) {
                gaps.stillNeeds(component, "for " + path);
            }
        });
        var loss = ProwNames.LOSSES.get(key.toLowerCase(Locale.ROOT));
        if (section.isEmpty() && ProwNames.OTHER_PROGRAMS.stream().anyMatch(entry::is)) {
            reportUnsupported(section, entry, problems);
        } else if (loss != null) {
            gaps.add(key, entry.at(), key + " has no effect: " + loss, false, 0, Optional.empty());
        } else {
            gaps.ignored(key);
        }
    }

    private void reportUnsupported(String section, Entry entry, ProblemCollector problems) {
        long jobs = counted.add(section + " " + entry.key())
                ? jobMappings.getOrDefault(section, Map.of()).values().stream()
                        .filter(job -> !job.get(entry.key()).isEmpty())
                        .count()
                : 0;
        var message = name(section, entry) + " is not supported, and has no effect";
        problems.gaps()
                .add(
                        section.isEmpty() ? entry.key() : section,
                        entry.at(),
                        message,
                        true,
                        (int) jobs,
                        Optional.empty());
    }

    private void report(String section, Entry entry, Set<String> prowKeys, ProblemCollector problems) {
        var unsupported = Stream.concat(prowKeys.stream(), complete.getOrDefault(section, List.of()).stream())
                .toList();
        var known =
                Stream.concat(readIn(section).stream(), unsupported.stream()).toList();
        if (unsupported.stream().anyMatch(entry::is)) {
            if (!entry.value().isEmpty()) {
                reportUnsupported(section, entry, problems);
            }
        } else if (strict.contains(section.split("\\.", 2)[0]) && looksMisspelt(entry, known)) {
            problems.error(
                    entry.at(),
                    "unknown key " + name(section, entry) + ProblemCollector.didYouMean(entry.key(), known));
        } else if (strict.contains(section.split("\\.", 2)[0]) && looksMisplaced(section, entry)) {
            problems.error(
                    entry.at(),
                    "the key " + name(section, entry) + " has no meaning at this depth; check its indentation");
        } else if (!entry.holdsAnchor() || looksMisspelt(entry, known)) {
            problems.warning(entry.at(), unknown(section, entry, known));
        }
    }

    private void forEachUnread(BiConsumer<String, Entry> action) {
        written.forEach((section, entries) -> entries.values().stream()
                .filter(entry -> !readIn(section).contains(entry.key()))
                .filter(entry -> readIn(section).stream().noneMatch(entry::is))
                .forEach(entry -> action.accept(section, entry)));
    }

    private static boolean looksMisspelt(Entry entry, Collection<String> known) {
        // A leading dot or underscore is the usual way to park anchors under the name of their section.
        return entry.key().matches("(?s)\\p{Alpha}.*")
                && !entry.key().startsWith("x-")
                && ProblemCollector.likely(entry.key(), known).isPresent();
    }

    /** Whether the key, or one just under it, has a meaning elsewhere in the same section of the file. */
    private boolean looksMisplaced(String section, Entry entry) {
        var top = section.split("\\.", 2)[0];
        var inner = entry.value() instanceof Mapping mapping ? mapping.entries() : List.<Entry>of();
        return !entry.holdsAnchor()
                && read.entrySet().stream()
                        .filter(other -> other.getKey().split("\\.", 2)[0].equals(top))
                        .flatMap(other -> other.getValue().stream())
                        .anyMatch(key -> entry.is(key) || inner.stream().anyMatch(nested -> nested.is(key)));
    }

    private Set<String> readIn(String section) {
        return read.getOrDefault(section, Set.of());
    }

    private static String unknown(String section, Entry entry, Collection<String> known) {
        return "unknown key " + name(section, entry) + " is ignored" + ProblemCollector.didYouMean(entry.key(), known);
    }

    private static String name(String section, Entry entry) {
        return "\"" + entry.key() + "\"" + (section.isEmpty() ? "" : " in " + section);
    }
}
