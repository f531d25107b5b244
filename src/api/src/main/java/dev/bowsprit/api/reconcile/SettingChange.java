package dev.bowsprit.api.reconcile;

import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Optional;

/** A change to a repository's settings. */
public sealed interface SettingChange {
    /** Replaces all of the branch's protection. */
    record Protect(String branch, Optional<Protection> found, Protection wanted) implements SettingChange {}

    record Unprotect(String branch) implements SettingChange {}

    record CreateLabel(LabelDefinition wanted) implements SettingChange {}

    /** Items keep a label that is renamed. */
    record EditLabel(Label found, LabelDefinition wanted) implements SettingChange {}

    /** Adds a label to every item, in any state, that has the old one. Deletes that once all of them have both. */
    record MigrateLabel(Label old, Label wanted) implements SettingChange {}

    /** Deletes a label, unless some item besides these has it by then. */
    record DeleteLabel(Label label, List<Integer> items) implements SettingChange {}
}
