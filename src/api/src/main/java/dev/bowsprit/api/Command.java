package dev.bowsprit.api;

import dev.bowsprit.api.spi.Declaration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A slash command: its syntax, where it works, who may use it and what it does. Immutable.
 *
 * <pre>{@code
 * syntax("/hold cancel [reason...]")
 *     .aliases("/unhold", "/remove-hold")
 *     .on(OPEN_PULL_REQUESTS).by(ANYONE)
 *     .help("Lifts the hold.")
 *     .runs(call -> List.of(labelAbsent(HELD)))
 * }</pre>
 */
public final class Command implements Declaration {
    private final List<Syntax> forms;
    private final Where where;
    private final Who who;
    private final String help;
    private final boolean visibleOnly;
    private final @Nullable Function<Invocation, List<Effect>> handler;

    private Command(
            List<Syntax> forms,
            Where where,
            Who who,
            String help,
            boolean visibleOnly,
            @Nullable Function<Invocation, List<Effect>> handler) {
        this.forms = forms;
        this.where = where;
        this.who = who;
        this.help = help;
        this.visibleOnly = visibleOnly;
        this.handler = handler;
    }

    /** Starts a command that anyone may use anywhere. {@link Syntax} describes the notation. */
    public static Command syntax(String usage) {
        return new Command(List.of(Syntax.of(usage)), Where.ANYWHERE, Who.ANYONE, "", false, null);
    }

    /** Other spellings of the command's fixed words. They take the same arguments. */
    public Command aliases(String... spellings) {
        var aliases = Arrays.stream(spellings).map(forms.get(0)::respelled);
        return new Command(Stream.concat(forms.stream(), aliases).toList(), where, who, help, visibleOnly, handler);
    }

    /** Elsewhere, the command is refused with a reply. */
    public Command on(Where place) {
        return new Command(forms, place, who, help, visibleOnly, handler);
    }

    /** Others are refused with a reply. */
    public Command by(Who allowed) {
        return new Command(forms, where, allowed, help, visibleOnly, handler);
    }

    /** Ignores the command inside an HTML comment, where templates like to list it. */
    public Command notInHtmlComments() {
        return new Command(forms, where, who, help, true, handler);
    }

    public boolean overlooks(CommandLine line) {
        return visibleOnly && line.hidden();
    }

    public Command help(String sentence) {
        return new Command(forms, where, who, sentence, visibleOnly, handler);
    }

    public String help() {
        return help;
    }

    /** What the command does. It may run again after a failure or a crash, and then decides afresh. */
    public Command runs(Function<Invocation, List<Effect>> action) {
        return new Command(forms, where, who, help, visibleOnly, action);
    }

    /** The main syntax, then the aliases. */
    public List<Syntax> forms() {
        return forms;
    }

    public Where where() {
        return where;
    }

    public Who who() {
        return who;
    }

    public Function<Invocation, List<Effect>> handler() {
        if (handler == null) {
            throw new IllegalStateException(forms.get(0) + " does nothing: end its declaration with runs(...)");
        }
        return handler;
    }

    /** The arguments, if the line is this command in any of its forms. For plugins that re-read old posts. */
    public Optional<Arguments> match(CommandLine line) {
        return forms.stream()
                .filter(form -> !overlooks(line))
                .flatMap(form -> form.match(line).stream())
                .findFirst();
    }
}
