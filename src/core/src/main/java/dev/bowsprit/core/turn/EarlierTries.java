package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.core.context.Site;
import dev.bowsprit.core.store.Database;
import dev.bowsprit.core.store.Json;
import dev.bowsprit.core.store.Marks;
import dev.bowsprit.core.store.Sql;
import dev.bowsprit.core.work.Attempt;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The labels that plugins set out to change in unfinished tries at one piece of work. A plugin that tries again is
 * shown its own as they were. Otherwise it would find nothing left to do, and drop what was to go with them.
 */
final class EarlierTries {
    private record Found(String plugin, Label label, boolean present) {}

    private final Site site;
    private final Attempt attempt;
    private final Database database;
    private final String mark;
    private @Nullable List<Found> earlier;
    private List<Found> noted = List.of();

    EarlierTries(Site site) {
        this.site = site;
        this.attempt = site.attempt();
        this.database = site.services().database();
        this.mark = "labels before " + attempt.work().id();
    }

    boolean changedLabels() {
        return !earlier().isEmpty();
    }

    Set<Label> labelsFor(String plugin, Set<Label> read) {
        var labels = new LinkedHashSet<>(read);
        for (var found : earlier()) {
            if (found.plugin().equals(plugin) && found.present()) {
                labels.add(found.label());
            } else if (found.plugin().equals(plugin)) {
                labels.remove(found.label());
            }
        }
        return labels;
    }

    /** Called before the changes are sent, and on disk when it returns. */
    void note(List<Plan.Wish<Change.Labelled>> changes) {
        var added = changes.stream()
                .filter(wish -> attempt.awaits(wish.plugin()) && !knows(wish))
                .map(wish -> new Found(
                        wish.plugin(), wish.change().label(), !wish.change().present()))
                .toList();
        if (!added.isEmpty()) {
            noted = added;
            var json = Json.write(all().toList());
            database.write(sql -> Marks.put(sql, mark, json, site.services().now()));
        }
    }

    void forgetIfFinished(Sql sql) {
        if (all().findAny().isPresent() && all().allMatch(found -> attempt.isAble(found.plugin()))) {
            Marks.remove(sql, mark);
        }
    }

    private boolean knows(Plan.Wish<Change.Labelled> wish) {
        return earlier().stream()
                .anyMatch(found -> found.plugin().equals(wish.plugin())
                        && found.label().equals(wish.change().label()));
    }

    private Stream<Found> all() {
        return Stream.concat(Stream.ofNullable(earlier).flatMap(List::stream), noted.stream());
    }

    private List<Found> earlier() {
        if (earlier == null) {
            earlier = database.read(sql -> Marks.get(sql, mark)).stream()
                    .flatMap(stored -> Stream.of(Json.read(stored.value(), Found[].class)))
                    .filter(found -> attempt.order().plugins().contains(found.plugin()))
                    .toList();
        }
        return earlier;
    }
}
