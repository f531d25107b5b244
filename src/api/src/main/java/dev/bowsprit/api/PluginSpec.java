package dev.bowsprit.api;

import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.Panel;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A plugin's declaration, from which parsing, permission checks, help and documentation derive. Immutable. */
public final class PluginSpec {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");

    private final String name;
    private final String summary;
    private final List<Declaration> declarations;

    /** Every event asks each plugin for several kinds. */
    private final Map<Class<?>, List<?>> byKind = new ConcurrentHashMap<>();

    private PluginSpec(String name, String summary, List<Declaration> declarations) {
        this.name = name;
        this.summary = summary;
        this.declarations = declarations;
    }

    /**
     * Starts a declaration.
     *
     * @param name what {@code plugins.yaml} calls the plugin; its stored state is filed under this name
     * @param summary one sentence for the documentation
     */
    public static PluginSpec named(String name, String summary) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("A plugin's name is lower-case letters, digits and hyphens: " + name);
        }
        return new PluginSpec(name, summary, List.of());
    }

    /** Also turns the plugin on where {@code external_plugins} has an entry of this name. */
    public PluginSpec replacesExternal(String externalName) {
        return with(new Declaration.ExternalName(externalName));
    }

    /**
     * Says that the plugin does the work of a component of Prow wherever a feature is on. Elsewhere {@code bowsprit
     * check-config} lists the component as still needed, and points to the key {@code enabled} of the feature's setting.
     *
     * @param usedIn each {@code org} and {@code org/repo} for which the files give the component work; {@code *} for all
     */
    public PluginSpec replacesComponent(
            String component, Feature<?> feature, Function<Loading, Collection<String>> usedIn) {
        return setting(feature.setting()).with(new Declaration.Replacement(component, feature, usedIn));
    }

    /** Answers a command. Commands run once each, in the order in which they were written. */
    public PluginSpec command(Command command) {
        command.handler();
        return with(command);
    }

    /**
     * Keeps something true of an issue or pull request. The rule runs after the turn's commands and reactions, once
     * for any number of waiting events, and is not told of them: it works from current state, so late, repeated and
     * missing webhooks all end alike.
     */
    public PluginSpec rule(Trigger when, Function<Turn, List<Effect>> rule) {
        return with(new Declaration.Rule(when, rule));
    }

    /** Reacts to each matching event of an issue or pull request. Prefer a rule unless it matters who did what. */
    public PluginSpec on(Trigger when, BiFunction<Turn, Event, List<Effect>> reaction) {
        return with(new Declaration.Reaction(when, reaction));
    }

    /** Handles a signal in the lane of the item that it was sent to. */
    public <T> PluginSpec on(Signal<T> signal, BiFunction<Turn, T, List<Effect>> handler) {
        return with(new Declaration.Receiver<>(signal, handler));
    }

    /** Reacts to a branch being pushed or created. With no item at hand, it can only start tasks and send signals. */
    public PluginSpec onBranchPush(BiFunction<Context, String, List<Effect>> reaction) {
        return with(new Declaration.PushReaction(
                (context, push) -> push.kind() == Event.Kind.BRANCH_PUSHED
                        ? reaction.apply(context, push.branch().orElseThrow())
                        : List.of(),
                false));
    }

    /** The same for branches and tags, with the whole event. */
    public PluginSpec onPush(BiFunction<Context, Event, List<Effect>> reaction) {
        return with(new Declaration.PushReaction(reaction, true));
    }

    /** The same for a branch or a tag being deleted. */
    public PluginSpec onDeletion(BiFunction<Context, Event, List<Effect>> reaction) {
        return with(new Declaration.DeletionReaction(reaction));
    }

    /** Reacts to {@link Event.Kind#CHECKED} on any commit, a pull request's head or not. It has no item at hand. */
    public PluginSpec onCheck(BiFunction<Context, Event, List<Effect>> reaction) {
        return with(new Declaration.CheckReaction(reaction));
    }

    /**
     * Keeps the branches whose names start with {@code prefix} for this plugin's own use. No plugin hears of a push to
     * one, and a pull request that Bowsprit has opened from one gets no turn. Instead {@code onChange} is given the
     * branch, whenever anything but a check happens to it or to that pull request.
     *
     * @param where whether this holds in a repository; it must make no request
     */
    public PluginSpec reservesBranches(
            String prefix, Predicate<Context> where, BiFunction<Context, String, List<Effect>> onChange) {
        return with(new Declaration.Reservation(prefix, where, onChange));
    }

    /** Listens to what plugins announce. With no item at hand, it can only start tasks and send signals. */
    public <T> PluginSpec on(Topic<T> topic, BiFunction<Context, T, List<Effect>> listener) {
        return with(new Declaration.Listener<>(topic, listener));
    }

    /**
     * Has this rule run just before any merge that depends on the label being there, or not being there. It returns
     * the effects that make the label right; if it cannot tell, it throws, and the merge waits.
     */
    public PluginSpec confirms(Label label, Function<Turn, List<Effect>> rule) {
        return confirms(context -> List.of(label), rule);
    }

    /** The same for labels that the configuration names. */
    public PluginSpec confirms(Function<Context, Collection<Label>> labels, Function<Turn, List<Effect>> rule) {
        return with(new Declaration.Confirmation(labels, rule));
    }

    /**
     * Declares that a label is meant to block, as those that start with {@code do-not-merge} or {@code needs-} are without
     * being declared. Such a label is added ahead of other writes and removed only after a turn's additions. The Tide
     * queries alone say which labels stop a merge; the operator is warned of one whose {@code missingLabels} lack this one.
     */
    public PluginSpec blocks(Label label) {
        return blocks(context -> List.of(label)).with(new Declaration.FixedBlocking(label));
    }

    /** The same for labels that the configuration names. The function must make no request. */
    public PluginSpec blocks(Function<Context, Collection<Label>> labels) {
        return with(new Declaration.Blocking(labels));
    }

    public PluginSpec guardsLabels(LabelGuard guard) {
        return with(new Declaration.Guard(guard));
    }

    /**
     * Offers other plugins an interface, through {@link Context#service}. It works with this plugin's own context, which
     * stores memory and publishes at once, even if the caller then fails. If the caller is in a turn, {@link
     * TaskContext#actions} throws {@link IllegalStateException}: publish a task instead.
     */
    public <S> PluginSpec provides(Class<S> type, Function<TaskContext, S> factory) {
        return with(new Declaration.Provider<>(type, factory));
    }

    /** Offers the dashboard a way to read this plugin's state. */
    public <R> PluginSpec reports(Class<R> type, Function<Environment, R> factory) {
        return with(new Declaration.Report<>(type, factory));
    }

    /**
     * Adds a panel to the dashboard's page of each pull request where the plugin is on. It is left out for a reader who
     * may see none of its rows. Anyone can cause the function to run, so it must only read what the plugin has stored,
     * such as {@link Environment#memoryOf(ItemRef)}, and make no request. If it throws, the rest of the page is shown.
     */
    public PluginSpec panel(String title, BiFunction<Environment, ItemRef, List<PanelRow>> rows) {
        return reports(Panel.class, environment -> new Panel(name, title, pr -> rows.apply(environment, pr)));
    }

    /**
     * Runs at start and then after each period, wherever the plugin is on or not, on one replica at a time. For work
     * that belongs to no repository. A run that fails is logged and not repeated.
     */
    public PluginSpec every(Duration period, String timerName, Consumer<Environment> body) {
        return with(new Declaration.Timer(timerName, period, body));
    }

    /** Also turns the plugin on for each {@code org} and {@code org/repo} that a global setting names. */
    public <T> PluginSpec enabledBy(Setting<T> setting, Function<T, Collection<String>> scopes) {
        return setting(setting).with(new Declaration.Enabling<>(setting, scopes));
    }

    /**
     * Keeps the plugin off, even where it is listed, unless a feature is on. Elsewhere a warning points to the key {@code
     * enabled} of the feature's setting, and an entry that the plugin {@linkplain #replacesExternal replaces} is forwarded
     * like any other.
     */
    public PluginSpec onlyWhere(Feature<?> feature) {
        return setting(feature.setting()).with(new Declaration.OptIn(feature));
    }

    /**
     * Answers the commands of this name (without the slash) only where a feature is on. Elsewhere they get no reply,
     * since another bot may serve them.
     */
    public PluginSpec answersWhere(Feature<?> feature, String commandName) {
        return setting(feature.setting()).with(new Declaration.OptionalCommand(commandName, feature));
    }

    /** Spares a query that requires {@code opposite} the warning that it lacks a blocking label: no item has both. */
    public PluginSpec neverSetsBoth(Label blocking, Label opposite) {
        return with(new Declaration.ImpliedBlock(blocking, Optional.of(opposite)));
    }

    /** Spares all queries that warning, for a label that only marks what cannot be merged anyway. */
    public PluginSpec marksUnmergeable(Label blocking) {
        return with(new Declaration.ImpliedBlock(blocking, Optional.empty()));
    }

    /** Lets the plugin start this task. */
    public PluginSpec task(Task<?> task) {
        return with(task);
    }

    /**
     * Visits each repository where the plugin is on, as often as {@code period} says for it; never where that is
     * empty. A sweep runs like a task, but yields GitHub's quota to commands.
     */
    public <T> PluginSpec sweep(
            String sweepName,
            Setting<T> setting,
            Function<T, Optional<Duration>> period,
            Function<TaskContext, List<Effect>> visit) {
        return with(new Declaration.Sweep<>(sweepName, setting, period, visit));
    }

    /**
     * Keeps settings of repositories as a global setting says: at start, after each period, when the configuration
     * changes, and when a webhook tells of a change. The plugin is on wherever the setting enables it.
     */
    public <R extends Reconciler> PluginSpec reconciles(Setting<R> setting) {
        return enabledBy(setting, Reconciler::enabledScopes).with(new Declaration.Reconciling(setting));
    }

    /** Lets other plugins see a global setting as an interface, through {@code Loading.shared}. */
    public <T, S> PluginSpec shares(Class<S> type, Setting<T> setting, Function<T, S> view) {
        return with(new Declaration.Shared<>(type, setting, view));
    }

    /** Has a part of the configuration validated at load, and lets the plugin read it. */
    public PluginSpec setting(Setting<?> setting) {
        return with(new Declaration.Configured(setting));
    }

    /**
     * Adds a flag to {@code bowsprit serve}. Resources read it through {@link Environment#flag}. With an empty {@code
     * valueName} it is a switch, which given alone has the value {@code true}.
     */
    public PluginSpec flag(String flag, String valueName, String help) {
        return with(new Declaration.Flag(flag, valueName, help));
    }

    /**
     * Says that the plugin does nothing while this flag of its own is {@code false}. It is then not listed at the start,
     * and {@code bowsprit doctor} does not ask for what it {@link #needs}.
     */
    public PluginSpec idleUnless(String flag) {
        return with(new Declaration.IdleUnless(flag));
    }

    /**
     * Adds a check to {@code bowsprit doctor}, which runs it if the plugin is on anywhere. It must change nothing. It
     * may report a wrong flag by throwing {@link IllegalArgumentException}, and an outage by throwing {@link RetryLater}.
     */
    public PluginSpec diagnoses(Function<PluginOptions, List<Finding>> check) {
        return with(new Declaration.Diagnosis(check, Optional.empty()));
    }

    /** The same for one feature. {@code doctor} runs the check if that is on anywhere, even if the plugin is not. */
    public PluginSpec diagnosesWhere(Feature<?> feature, Function<PluginOptions, List<Finding>> check) {
        return setting(feature.setting()).with(new Declaration.Diagnosis(check, Optional.of(feature)));
    }

    /** Has {@code bowsprit setup} ask GitHub for this access, and {@code bowsprit doctor} check it, if the plugin is on. */
    public PluginSpec needs(AppAccess... access) {
        return with(new Declaration.Needs(List.of(access)));
    }

    /** The same for one feature. {@code doctor} asks for it only where that is on. */
    public PluginSpec needsWhere(Feature<?> feature, AppAccess access) {
        return setting(feature.setting()).with(new Declaration.NeedsWhere(access, feature));
    }

    /** Has {@code bowsprit setup} turn the plugin on unless the operator names others. */
    public PluginSpec recommended() {
        return with(new Declaration.Recommended());
    }

    /**
     * Has {@code bowsprit setup} add YAML to the file that holds this setting, if the plugin is chosen. Texts that start with
     * the line {@code bowsprit:} are joined under one such line.
     */
    public PluginSpec firstSettings(Setting<?> setting, Function<Project, String> yaml) {
        return with(new Declaration.FirstSettings(setting.isInProwConfig(), yaml));
    }

    /** Lets the plugin use this resource. */
    public PluginSpec resource(Resource<?> resource) {
        return with(resource);
    }

    /** Says what one of the plugin's labels means and how to change it. */
    public PluginSpec explains(Label label, String meaning) {
        return with(new Declaration.LabelMeaning(label, meaning));
    }

    /**
     * Says how a label is to look if it comes into being because Bowsprit adds it to an item. One that the repository
     * already has is left alone. Without this, a label that the plugin {@link #explains} has that text, and is red if
     * it blocks and otherwise green.
     *
     * @param color six hexadecimal digits
     * @param description at most 100 characters
     */
    public PluginSpec creates(Label label, String color, String description) {
        if (!LabelDefinition.isColor(color) || description.length() > LabelDefinition.LONGEST_DESCRIPTION) {
            throw new IllegalArgumentException(
                    label + " needs six hexadecimal digits as its colour, and a description of at most 100 characters");
        }
        return with(new Declaration.LabelLook(new LabelDefinition(label, color, description)));
    }

    /**
     * Has a dry run compare these labels with Prow's, as it does those that the plugin {@link #explains}, {@link #creates}
     * or {@link #confirms}. The test is asked only about a label on which the two differ.
     */
    public PluginSpec ownsLabels(BiPredicate<Turn, Label> test) {
        return with(new Declaration.OwnedLabels(test));
    }

    /**
     * Tells a dry run beside Prow what the plugin would have done that an item does not show, such as starting a job. The
     * function is given the time at which the dry run began. What it changes in the turn's memory is not stored.
     */
    public PluginSpec compares(BiFunction<Turn, Instant, List<Compared>> comparison) {
        return with(new Declaration.Comparing(comparison));
    }

    /**
     * Recognizes a difference from Prow that the manual explains in the plugin's row. The test is asked about each difference
     * that the plugin answers for, of whatever kind.
     */
    public PluginSpec differsFromProw(BiPredicate<Turn, Compared> isIntended) {
        return differsFromProw(Compared.Section.PLUGINS, isIntended);
    }

    /** The same for one that another section explains. */
    public PluginSpec differsFromProw(Compared.Section section, BiPredicate<Turn, Compared> isIntended) {
        return with(new Declaration.KnownDifference(section, isIntended));
    }

    public String name() {
        return name;
    }

    public String summary() {
        return summary;
    }

    /** The declarations of one kind, in the order in which they were made. */
    @SuppressWarnings("unchecked") // A list holds only the kind under which it is filed.
    public <D extends Declaration> List<D> declared(Class<D> kind) {
        return (List<D>) byKind.computeIfAbsent(
                kind, any -> declarations.stream().filter(kind::isInstance).toList());
    }

    private PluginSpec with(Declaration declaration) {
        return new PluginSpec(
                name,
                summary,
                Stream.concat(declarations.stream(), Stream.of(declaration)).toList());
    }
}
