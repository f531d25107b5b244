package dev.bowsprit.plugins.review.owners;

import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.Optional;

/** The labels that no OWNERS file may give. A configured list, even an empty one, replaces the default. */
record DeniedLabels(Optional<List<Label>> labelsDenylist) {
    static final Setting<DeniedLabels> SETTING = Setting.global("owners", DeniedLabels.class);

    private static final List<Label> GRANTS = List.of(Label.of("approved"), Label.of("lgtm"));

    boolean include(Label label) {
        return labelsDenylist.orElse(GRANTS).contains(label);
    }
}
