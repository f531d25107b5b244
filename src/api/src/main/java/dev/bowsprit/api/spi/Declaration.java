package dev.bowsprit.api.spi;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Finding;
import dev.bowsprit.api.LabelGuard;
import dev.bowsprit.api.PluginOptions;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Project;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Topic;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.shadow.Compared;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One part of a {@code PluginSpec}. */
public interface Declaration {
    /** Those that it explains or creates. */
    static Stream<Label> labelsDescribedBy(PluginSpec plugin) {
        return Stream.concat(
                plugin.declared(LabelMeaning.class).stream().map(LabelMeaning::label),
                plugin.declared(LabelLook.class).stream()
                        .map(look -> look.definition().name()));
    }

    record ExternalName(String name) implements Declaration {}

    record Rule(Trigger when, Function<Turn, List<Effect>> body) implements Declaration {}

    record Reaction(Trigger when, BiFunction<Turn, Event, List<Effect>> body) implements Declaration {}

    record Receiver<T>(Signal<T> signal, BiFunction<Turn, T, List<Effect>> body) implements Declaration {}

    record PushReaction(BiFunction<Context, Event, List<Effect>> body, boolean wantsTags) implements Declaration {}

    record DeletionReaction(BiFunction<Context, Event, List<Effect>> body) implements Declaration {}

    record CheckReaction(BiFunction<Context, Event, List<Effect>> body) implements Declaration {}

    record Reservation(String prefix, Predicate<Context> where, BiFunction<Context, String, List<Effect>> body)
            implements Declaration {}

    record Listener<T>(Topic<T> topic, BiFunction<Context, T, List<Effect>> body) implements Declaration {}

    record Confirmation(Function<Context, Collection<Label>> labels, Function<Turn, List<Effect>> body)
            implements Declaration {}

    record Blocking(Function<Context, Collection<Label>> labels) implements Declaration {}

    /** Comes with the {@link Blocking} of a label that needs no configuration to be known. */
    record FixedBlocking(Label label) implements Declaration {
        /** Whether the plugin declares so of the label, or that has one of Prow's prefixes. */
        public static boolean covers(PluginSpec plugin, Label label) {
            return label.after("do-not-merge").or(() -> label.after("needs-")).isPresent()
                    || plugin.declared(FixedBlocking.class).contains(new FixedBlocking(label));
        }
    }

    record Guard(LabelGuard guard) implements Declaration {}

    record Provider<S>(Class<S> type, Function<TaskContext, S> factory) implements Declaration {}

    record Report<R>(Class<R> type, Function<Environment, R> factory) implements Declaration {}

    record Timer(String name, Duration period, Consumer<Environment> body) implements Declaration {}

    record Enabling<T>(Setting<T> setting, Function<T, Collection<String>> scopes) implements Declaration {}

    record OptIn(Feature<?> feature) implements Declaration {}

    record OptionalCommand(String name, Feature<?> feature) implements Declaration {}

    record Sweep<T>(
            String name,
            Setting<T> setting,
            Function<T, Optional<Duration>> period,
            Function<TaskContext, List<Effect>> body)
            implements Declaration {}

    record Diagnosis(Function<PluginOptions, List<Finding>> body, Optional<Feature<?>> feature)
            implements Declaration {}

    record Configured(Setting<?> setting) implements Declaration {}

    record Flag(String name, String valueName, String help) implements Declaration {}

    record IdleUnless(String flag) implements Declaration {}

    record Needs(List<AppAccess> access) implements Declaration {}

    record NeedsWhere(AppAccess access, Feature<?> feature) implements Declaration {}

    record Recommended() implements Declaration {}

    record FirstSettings(boolean inProwConfig, Function<Project, String> yaml) implements Declaration {}

    record LabelMeaning(Label label, String meaning) implements Declaration {}

    record Reconciling(Setting<? extends Reconciler> setting) implements Declaration {}

    record Shared<T, S>(Class<S> type, Setting<T> setting, Function<T, S> view) implements Declaration {}

    record LabelLook(LabelDefinition definition) implements Declaration {}

    record OwnedLabels(BiPredicate<Turn, Label> test) implements Declaration {}

    record Comparing(BiFunction<Turn, Instant, List<Compared>> body) implements Declaration {}

    record KnownDifference(Compared.Section section, BiPredicate<Turn, Compared> test) implements Declaration {}

    record Replacement(String component, Feature<?> feature, Function<Loading, Collection<String>> usedIn)
            implements Declaration {}

    /** Without a label to require, the pull request cannot merge in any case. */
    record ImpliedBlock(Label label, Optional<Label> required) implements Declaration {}
}
