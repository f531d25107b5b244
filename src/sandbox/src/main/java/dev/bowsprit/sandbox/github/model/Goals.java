package dev.bowsprit.sandbox.github.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A repository's milestones. */
public final class Goals {
    private final Project project;
    private final Map<String, Goal> byTitle = new LinkedHashMap<>();

    Goals(Project project) {
        this.project = project;
    }

    /** Made if need be. */
    public Goal named(String title) {
        int next = byTitle.size() + 1;
        return byTitle.computeIfAbsent(title, unused -> new Goal(project.hub().nextId(), next, title, true));
    }

    public void close(String title) {
        var goal = named(title);
        byTitle.put(title, new Goal(goal.id(), goal.number(), title, false));
    }

    public List<Goal> all() {
        return List.copyOf(byTitle.values());
    }

    public Optional<Goal> numbered(int number) {
        return all().stream().filter(goal -> goal.number() == number).findFirst();
    }
}
