package dev.bowsprit.plugins.governance.labels;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.Difference.Action;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.SettingChange;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One label of the file, and what follows from it for a repository.
 *
 * @param definition its colour is empty if the file gives none, and GitHub's then stays
 * @param names its own, then its former ones
 */
record WantedLabel(LabelDefinition definition, List<DatedName> names) {
    record DatedName(Label label, Optional<Instant> deleteAfter) {
        boolean isDue(Instant now) {
            return deleteAfter.filter(now::isAfter).isPresent();
        }
    }

    /** Reports what is wrong with it. GitHub trims a description, so one with blanks around it would always differ. */
    static WantedLabel of(LabelFile.Written written) {
        var description = written.description().strip();
        if (description.codePointCount(0, description.length()) > LabelDefinition.LONGEST_DESCRIPTION) {
            written.source()
                    .at("description")
                    .error("the description of " + written.name() + " is over GitHub's limit of 100 characters");
        }
        var color = written.color().strip().replaceFirst("^#", "");
        if (!LabelDefinition.isColor(color) && written.deleteAfter().isEmpty()) {
            written.source()
                    .at("color")
                    .warn(written.name()
                            + " needs six hexadecimal digits as its color; until then its colour is not set");
        }
        return new WantedLabel(
                new LabelDefinition(written.name(), LabelDefinition.isColor(color) ? color : "", description),
                written.withFormer()
                        .map(each -> new DatedName(each.name(), dateOf(each)))
                        .toList());
    }

    private static Optional<Instant> dateOf(LabelFile.Written written) {
        try {
            return written.deleteAfter().map(text -> OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException e) {
            written.source().at("deleteAfter").error("expected a time such as 2030-01-31T00:00:00Z");
            return Optional.empty();
        }
    }

    /** A name that is to go, and the one that its items are to have in its place. */
    record Retired(Label label, Optional<Label> successor) {}

    Stream<Retired> retiredAt(Instant now) {
        return names.stream()
                .filter(name -> name.isDue(now) || (isKept() && !name.label().equals(definition.name())))
                .map(name ->
                        new Retired(name.label(), Optional.of(definition.name()).filter(own -> !name.isDue(now))));
    }

    private boolean isKept() {
        return names.get(0).deleteAfter().isEmpty();
    }

    /** Deletions apart, in the order in which they are to be written. A label that is being retired is neither made nor changed. */
    Stream<Difference> differencesFrom(Map<Label, LabelDefinition> defined, Instant now) {
        var alive = names.stream()
                .filter(name -> !name.isDue(now))
                .flatMap(name -> Stream.ofNullable(defined.get(name.label())))
                .toList();
        return isKept()
                ? Stream.concat(
                        define(alive.stream().findFirst()).stream(),
                        alive.stream().skip(1).map(this::migrate))
                : Stream.empty();
    }

    /** Its values, which the plan and the log show, are all that it takes to put the label back. */
    static Difference deletion(LabelDefinition found, List<Integer> items) {
        var lost = new HashMap<>(textOf(found));
        lost.put("items", items.stream().map(number -> "#" + number).collect(Collectors.joining(", ")));
        return new Difference(
                found.name().toString(),
                Action.DELETE,
                Difference.between(lost, Map.of()),
                new SettingChange.DeleteLabel(found.name(), items));
    }

    /** What is found has its name, or else a former one. */
    private Optional<Difference> define(Optional<LabelDefinition> found) {
        var name = definition.name();
        var color = definition.color().isEmpty()
                ? found.map(LabelDefinition::color).orElse(LabelDefinition.GREY)
                : definition.color();
        var wanted = new LabelDefinition(name, color, definition.description());
        var values = Difference.between(found.map(WantedLabel::textOf).orElse(Map.of()), textOf(wanted));
        if (found.isEmpty()) {
            return Optional.of(
                    new Difference(name.toString(), Action.CREATE, values, new SettingChange.CreateLabel(wanted)));
        }
        return found.map(LabelDefinition::name)
                .filter(old -> !values.isEmpty())
                .map(old -> new Difference(
                        name.toString(),
                        old.equals(name) ? Action.UPDATE : Action.RENAME,
                        values,
                        new SettingChange.EditLabel(old, wanted)));
    }

    private Difference migrate(LabelDefinition old) {
        var name = definition.name();
        return new Difference(
                name.toString(),
                Action.MIGRATE,
                List.of(new Difference.Value("name", old.name().toString(), name.toString())),
                new SettingChange.MigrateLabel(old.name(), name));
    }

    private static Map<String, String> textOf(LabelDefinition label) {
        return Map.of("name", label.name().toString(), "color", label.color(), "description", label.description());
    }
}
