package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Optional;

/** The settings under {@code bowsprit.cherrypick.<scope>}. The methods fill in the defaults. */
record Options(
        boolean allowAll,
        Optional<Boolean> useProwAssignments,
        Optional<String> labelPrefix,
        List<Label> labels,
        Optional<OnConflict> onConflict,
        boolean createIssueOnConflict,
        Optional<Boolean> retryConflicts,
        Optional<PushTo> pushTo,
        boolean signOff,
        Optional<String> gitSigningKeyPath) {
    static final Setting<Options> SETTING = Setting.own("cherrypick", Options.class);

    enum OnConflict {
        COMMENT,
        ISSUE,
        DRAFT_PR
    }

    enum PushTo {
        FORK,
        UPSTREAM
    }

    Options {
        if (labelPrefix.filter(String::isBlank).isPresent()) {
            throw new IllegalArgumentException("label_prefix cannot be empty: every label would ask for a backport");
        }
    }

    static Options of(Context context) {
        return context.setting(SETTING);
    }

    boolean assignsRequester() {
        return useProwAssignments.orElse(true);
    }

    /** The branch that a label asks for, if it is such a label. */
    Optional<String> targetOf(Label label) {
        return label.after(labelPrefix.orElse("cherrypick/")).filter(target -> !target.isBlank());
    }

    OnConflict conflictPolicy() {
        return onConflict.orElse(createIssueOnConflict ? OnConflict.ISSUE : OnConflict.COMMENT);
    }

    boolean retriesConflicts() {
        return retryConflicts.orElse(true);
    }

    boolean prefersFork() {
        return pushTo.orElse(PushTo.FORK) == PushTo.FORK;
    }
}
