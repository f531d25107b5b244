package dev.bowsprit.sandbox.github.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A repository's labels, by name in any letter case. */
public final class Tags {
    private static final int LONGEST_NAME = 50;

    private final Project project;
    private final Map<String, Tag> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Tags(Project project) {
        this.project = project;
    }

    /** Made if need be. It keeps the spelling with which it was made. */
    public Tag named(String name) {
        Denied.require(!name.isBlank() && name.length() <= LONGEST_NAME, "name is invalid");
        return byName.computeIfAbsent(name, unused -> new Tag(project.hub().nextId(), name));
    }

    public List<Tag> all() {
        return List.copyOf(byName.values());
    }
}
