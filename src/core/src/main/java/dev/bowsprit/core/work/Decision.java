package dev.bowsprit.core.work;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.core.store.Journal;
import java.util.Locale;
import java.util.Optional;

/** One effect of one plugin, with its reason. */
public record Decision(String plugin, Change change, Optional<String> reason) {
    public static Decision of(String plugin, Effect effect) {
        if (effect instanceof Change.Explained explained) {
            return new Decision(plugin, of(plugin, explained.effect()).change(), Optional.of(explained.reason()));
        }
        if (effect instanceof Change change) {
            return new Decision(plugin, change, Optional.empty());
        }
        throw new IllegalArgumentException("not an effect made by Effects: " + effect);
    }

    /** Records the decision, if it came with a reason. */
    public void explainIn(Journal journal) {
        reason.ifPresent(why -> journal.decided(plugin, summary() + ": " + why));
    }

    private String summary() {
        if (change instanceof Change.Labelled labelled) {
            return (labelled.present() ? "label " : "no label ") + labelled.label();
        }
        return change.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
